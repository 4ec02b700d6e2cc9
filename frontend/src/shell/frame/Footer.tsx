import type { ComponentChildren } from "preact";
import { Undergrowth } from "../art/Undergrowth";

/** `credits` are the games' own: a sentence each, or an empty string. */
export function Footer({ credits, children }: { credits: string[]; children?: ComponentChildren }) {
  return (
    <footer class="footer">
      <Undergrowth />
      <div class="footer-text small">
        {children}
        {credits.map((credit) => credit && <p key={credit}>{credit}</p>)}
        <p>
          Emoji are Microsoft’s <a href="https://github.com/microsoft/fluentui-emoji">Fluent Emoji</a> (MIT
          licence). Set in Young Serif and Nunito (SIL Open Font License).
        </p>
      </div>
    </footer>
  );
}
