import { Glyph } from "../../sdk";
import { Hand } from "../play/Hand";
import type { Plan } from "../play/usePlan";
import type { Critter, HandsState } from "../types";
import { critterFace } from "../words/names";
import { ownCards, ownHand } from "./holders";

interface Props {
  /** The game as it is drawn, whose hand may still hold a card that has since been played. */
  state: HandsState;
  played: number | undefined;
  plan: Plan;
  chosen: Critter | undefined;
  /** Whose hand it is, for a viewer who only looks through their eyes. */
  holder: string | null;
  onPress(critter: Critter, byKeyboard: boolean): void;
}

export function OwnHand({ state, played, plan, chosen, holder, onPress }: Props) {
  const critters = ownCards(state);
  const slot = critters.findIndex(({ id }) => id === chosen?.id);
  const face = chosen && critterFace(state.cards, chosen.kind);
  return (
    <div class="sp-own" data-crowded={critters.length > 2 || undefined}>
      {holder && <b>{holder}’s hand</b>}
      <Hand
        cards={state.cards}
        critters={critters}
        played={played}
        plan={{ ...plan, slot: slot < 0 ? null : slot }}
        onPress={(pressed, byKeyboard) => onPress(critters[pressed]!, byKeyboard)}
        marks={(one) =>
          one === ownHand(state)?.shown && (
            <span class="sp-shown-mark">
              <Glyph name="eye" /> Shown
            </span>
          )
        }
      />
      {critters.length === 0 && <p class="sp-empty-hand">Every card has been played.</p>}
      {/* Where cards are too small for their words. A screen reader has them from the cards. */}
      <p class="sp-own-trait" aria-hidden="true">
        {face
          ? [<b>{face.name}</b>, ` ${face.text.join(" ") || "No trait."}`]
          : "Press a card to read its trait."}
      </p>
    </div>
  );
}
