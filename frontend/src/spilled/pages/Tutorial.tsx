import { enterRoom, Refusal, useTask, useTitle } from "../../sdk";
import { Primer } from "../cards/Primer";
import { Panorama } from "../front/Panorama";
import "./pages.css";

export default function Tutorial() {
  useTitle("Tutorial");
  const task = useTask();
  const begin = () =>
    task.run(() =>
      enterRoom("rooms", { game: "spilled", options: { tutorial: true }, visibility: "private" }),
    );
  return (
    <div class="sp-poster panel">
      <Panorama />
      <div class="stack">
        <h1>Learn Spilled Mushrooms</h1>
        <Primer />
        <div class="row">
          <button type="button" class="button primary large" aria-disabled={task.busy} onClick={begin}>
            Start the tutorial
          </button>
          <span class="muted">Three guided days, then it is up to you.</span>
        </div>
        <Refusal>{task.error}</Refusal>
      </div>
    </div>
  );
}
