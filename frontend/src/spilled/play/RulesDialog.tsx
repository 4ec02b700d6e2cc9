import { Dialog } from "../../sdk";
import { CritterCard } from "../cards/Card";
import { Gallery } from "../cards/Gallery";
import { Primer } from "../cards/Primer";
import type { AnyState, State } from "../types";
import { KEYS, MODES } from "../words/labels";
import { critterFace } from "../words/names";

interface Props {
  state: State;
  onClose(): void;
}

export function RulesDialog({ state, onClose }: Props) {
  const mode = MODES.find(({ value }) => value === state.mode);
  return (
    <Dialog title="How to play" onClose={onClose}>
      <Primer />
      <p>
        <b>With friends:</b> {mode?.hint}
      </p>
      <p class="muted small">{KEYS}</p>
      <h3>The cards in this puzzle</h3>
      <Gallery cards={state.cards} />
      {state.seed && <p class="muted small">Seed: {state.seed}</p>}
    </Dialog>
  );
}

export function CardDialog({ state, kind, onClose }: { state: AnyState; kind: string; onClose(): void }) {
  const face = critterFace(state.cards, kind);
  return (
    <Dialog title={face.name} onClose={onClose}>
      <div class="sp-one-card">
        <CritterCard face={face} />
      </div>
    </Dialog>
  );
}
