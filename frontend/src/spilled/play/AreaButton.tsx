import { useRef } from "preact/hooks";
import { capitalised, counted, Glyph, isRepeat } from "../../sdk";
import { Portrait } from "../art/Portrait";
import type { AnyState, Critter } from "../types";
import { shortfall, shortfallInWords } from "../words/forecast";
import { areaName, critterFace } from "../words/names";
import { gatheredBy, newcomerIn, type Offer } from "./guidance";
import { stepSideways } from "./keyboard";
import { chipAt, MoveChips } from "./MoveChips";
import type { Plan } from "./usePlan";

interface Props {
  state: AnyState;
  index: number;
  plan: Plan;
  offer: Offer | null;
  recommended: boolean;
  /** The cards to offer as chips while none is chosen. */
  hand?: Critter[];
  /** With a slot if the press was on a chip. */
  onPress(slot: number | null): void;
}

/** Covers an area. The first press previews the move, and the second confirms it. */
export function AreaButton({ state, index, plan, offer, recommended, hand, onPress }: Props) {
  const onChip = useRef(false);
  const open = plan.isOpen(index);
  const chosen = plan.area === index;
  const outcome = plan.outcomeAt(index);
  const newcomer = outcome && newcomerIn(outcome);
  const face = newcomer && critterFace(state.cards, newcomer.critter.kind);
  const { mushrooms } = state.areas[index]!;
  const confirms = chosen && offer?.action.type === "play";
  const facts = [
    mushrooms === 0 ? "cleared" : counted(mushrooms, "mushroom"),
    mushrooms > 0 && !open && "full",
    face && `${face.name} would gather ${newcomer.gathers}`,
    outcome && `the day would gather ${gatheredBy(outcome)} in all`,
    mushrooms > 0 && `forecast ${shortfallInWords(shortfall(outcome?.board ?? state, index))}`,
    confirms && "press again to confirm",
  ];

  // The rest of a double click on a chip would confirm a move whose preview nobody has seen.
  function press(click: MouseEvent) {
    if (onChip.current && isRepeat(click)) return;
    const slot = chipAt(click);
    onChip.current = slot !== null;
    onPress(slot);
  }

  return (
    <button
      type="button"
      class="sp-area-button"
      aria-pressed={chosen}
      aria-disabled={!open}
      data-inviting={(open && plan.slot !== null) || undefined}
      data-recommended={recommended || undefined}
      onClick={press}
      onKeyDown={(press) => stepSideways(press, ".sp-area-button")}
      onPointerEnter={(pointer) => pointer.pointerType === "mouse" && plan.pointAt(index)}
      onPointerLeave={(pointer) => pointer.pointerType === "mouse" && plan.pointAt(null)}
    >
      <span class="sr-only">
        {capitalised(areaName(state, index))}: {facts.filter(Boolean).join(", ")}
      </span>
      {hand && open && plan.slot === null && (
        <MoveChips cards={state.cards} hand={hand} area={index} plan={plan} />
      )}
      {confirms && (
        <span class="sp-area-tag" data-chosen aria-hidden="true">
          <Glyph name="check" /> Confirm
        </span>
      )}
      {!confirms && face && (
        <span class="sp-area-tag" data-chosen={chosen || undefined} aria-hidden="true">
          <span class="sp-own-haul" data-idle={newcomer.gathers === 0 || undefined}>
            <Portrait art={face.art} />
            {newcomer.gathers}
          </span>
          <span class="sp-wide-only">Day’s haul {gatheredBy(outcome)}</span>
          <span class="sp-narrow-only">{gatheredBy(outcome)} in all</span>
        </span>
      )}
      {!open && mushrooms > 0 && plan.slot !== null && (
        <span class="sp-area-tag" aria-hidden="true">
          Full
        </span>
      )}
    </button>
  );
}
