import { Dialog, Glyph } from "../../sdk";
import { Gallery } from "../cards/Gallery";
import { Primer } from "../cards/Primer";
import type { HandsState } from "../types";
import { KEYS } from "../words/labels";

/** What Hands adds to the game. */
export function Etiquette() {
  return (
    <ul class="sp-etiquette">
      <li>
        <b>Only you see your cards.</b> You take the days in turn, and win or lose together.
      </li>
      <li>
        <b>Once a game, show one card</b> to everyone, on anybody’s day. <Glyph name="eye" /> An eye marks
        those who still can.
      </li>
      <li>
        <b>No table talk.</b> On a call, or in one room? Please keep your cards and your plans to yourself.
      </li>
    </ul>
  );
}

export function RulesDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="How to play Hands" onClose={onClose}>
      <div class="sp-hands-rules stack">
        <Etiquette />
        <Primer choosing="On your day, play any card of your hand." />
        <p class="sp-keys muted small">{KEYS}</p>
      </div>
    </Dialog>
  );
}

export function PackDialog({ state, onClose }: { state: HandsState; onClose(): void }) {
  return (
    <Dialog title="The whole pack" onClose={onClose}>
      <p>A hidden card may be any of these critters, and a kind can be dealt more than once.</p>
      <Gallery cards={state.cards} />
    </Dialog>
  );
}
