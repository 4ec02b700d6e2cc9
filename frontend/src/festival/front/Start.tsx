import type { Starter } from "../../sdk";
import { Vignette } from "../art/Vignette";
import { FeastStart } from "../feast/front/Start";
import { SandboxStart } from "./SandboxStart";
import "../styles/start.css";

export default function Start(props: Starter) {
  return (
    <div class="fest-start">
      <Vignette faces={[0, 2, 3, 1]} foods={["mushroom", "mushroom", "berry", "mushroom", "berry"]} />
      <div class="fest-start-body stack">
        <h2>Mushroom Festival</h2>
        <p class="muted">
          Feed the guests before they leave. Everybody chooses at once, and each of you knows a secret of the
          wood.
        </p>
        <FeastStart {...props} />
        <SandboxStart {...props} />
      </div>
    </div>
  );
}
