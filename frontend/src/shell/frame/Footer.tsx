import type { ComponentChildren } from "preact";
import { Undergrowth } from "../art/Undergrowth";

export function Footer({ children }: { children?: ComponentChildren }) {
  return (
    <footer class="footer">
      <Undergrowth />
      <div class="footer-text small">
        {children}
        <p>Spilled Mushrooms was designed by scizzorz for the Playdate. This is an independent version.</p>
        <p>
          Critters and faces are Microsoft’s{" "}
          <a href="https://github.com/microsoft/fluentui-emoji">Fluent Emoji</a> (MIT licence). Set in Young
          Serif and Nunito (SIL Open Font License).
        </p>
      </div>
    </footer>
  );
}
