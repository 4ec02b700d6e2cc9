import { useState } from "preact/hooks";
import { Dialog, Glyph, Refusal } from "../../sdk";
import { CritterCard } from "../cards/Card";
import type { Actions } from "../play/useActions";
import type { Critter, FactOf, HandsState, HandsProps } from "../types";
import { critterFace, critterName } from "../words/names";
import { Holder } from "./Holder";
import { holderName, ownCards } from "./holders";
import "./showing.css";

interface Props {
  state: HandsState;
  actions: Actions;
  onClose(): void;
}

/** A show cannot be taken back, so it starts with nothing chosen and its button names the card. */
export function ShowDialog({ state, actions, onClose }: Props) {
  const [chosen, choose] = useState<Critter | null>(null);
  const critters = ownCards(state);
  const slot = critters.findIndex(({ id }) => id === chosen?.id);
  const ready = chosen !== null && slot >= 0;

  async function show() {
    if (ready && (await actions.send({ type: "show", critter: slot }))) onClose();
  }

  return (
    <Dialog title="Show a card" onClose={onClose}>
      <p>
        Once a game, you may turn one card face up, so that the others can plan around it. It stays yours.
      </p>
      <div class="sp-spread" role="group" aria-label="Your cards">
        {critters.map((critter, index) => (
          <button
            key={critter.id}
            type="button"
            aria-pressed={index === slot}
            onClick={() => choose(critter)}
          >
            <CritterCard face={critterFace(state.cards, critter.kind)} />
          </button>
        ))}
      </div>
      <Refusal>{actions.refusal}</Refusal>
      <div class="sp-show-buttons row">
        <button type="button" class="button primary" aria-disabled={!ready || actions.busy} onClick={show}>
          <Glyph name="eye" /> {ready ? `Show ${critterName(state, chosen)} to everyone` : "Choose a card"}
        </button>
      </div>
    </Dialog>
  );
}

/** Holds up a card that has just been shown. The journal announces it, and presses go through it. */
export function Spotlight({ table, shown }: { table: HandsProps; shown: FactOf<"shown"> }) {
  const { state, seat } = table;
  const hand = state.hands[shown.place]!;
  return (
    <div class="sp-spotlight" aria-hidden="true">
      <p>
        <Holder table={table} seat={hand.seat} />
        <span>
          {holderName(table, hand)} {hand.seat === seat ? "show" : "shows"}
        </span>
      </p>
      <CritterCard face={critterFace(state.cards, shown.critter.kind)} />
    </div>
  );
}
