import { Portrait } from "../art/Portrait";
import type { Critter, Faces } from "../types";
import { critterFace } from "../words/names";
import { gatheredBy } from "./guidance";
import type { Plan } from "./usePlan";

interface Props {
  cards: Faces;
  hand: Critter[];
  area: number;
  plan: Plan;
}

/**
 * A chip in an area for each card of the hand, with the day's haul. Pressing one chooses the card and the area
 * at once. They are parts of the area's button, so the keyboard and screen readers get no extra stops.
 */
export function MoveChips({ cards, hand, area, plan }: Props) {
  return (
    <span class="sp-chips" aria-hidden="true">
      {hand.map((critter, slot) => {
        const face = critterFace(cards, critter.kind);
        const outcome = plan.outcomeAt(area, slot);
        return (
          <span key={slot} class="sp-chip" data-slot={slot} title={`Preview ${face.name} here`}>
            <span>
              <Portrait art={face.art} />
              {outcome && gatheredBy(outcome)}
            </span>
          </span>
        );
      })}
    </span>
  );
}

/** The slot of the chip that was clicked, if one was. */
export function chipAt({ target }: MouseEvent): number | null {
  const chip = (target as Element).closest<HTMLElement>(".sp-chip");
  return chip && Number(chip.dataset.slot);
}
