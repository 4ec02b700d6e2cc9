import type { ComponentChildren } from "preact";
import { CritterCard } from "../cards/Card";
import type { Scene } from "../scene/scene";
import { Token } from "../scene/Token";
import { HAND, type Critter, type Faces, type PuzzleProps } from "../types";
import { critterFace } from "../words/names";
import "./hand.css";
import { stepSideways } from "./keyboard";
import type { Plan } from "./usePlan";

interface Props {
  cards: Faces;
  critters: Critter[];
  /** The id of the one that has just left, whose place stays empty until the day is over. */
  played: number | undefined;
  plan: Plan;
  /** The only slot that may be used, once another player has picked it. */
  picked?: number | null;
  recommended?: number | null;
  onPress(slot: number, byKeyboard: boolean): void;
  /** What lies over a card. */
  marks(slot: number): ComponentChildren;
}

export function Hand({ cards, critters, played, plan, picked = null, recommended, onPress, marks }: Props) {
  return (
    <div class="sp-hand" role="group" aria-label="Hand">
      {critters.map((critter, slot) => {
        const face = critterFace(cards, critter.kind);
        const gone = critter.id === played;
        const card = <CritterCard key={critter.id} face={face} critter={gone ? undefined : critter} />;
        const unusable = plan.mustWait || (picked !== null && picked !== slot);
        // Keyed by slot, so that a button keeps the focus when its card changes.
        return (
          <div
            key={slot}
            class="sp-slot"
            data-gone={gone || undefined}
            data-chosen={plan.slot === slot || undefined}
          >
            {plan.enabled ? (
              <button
                type="button"
                aria-pressed={plan.slot === slot}
                aria-disabled={unusable}
                data-home={!unusable || undefined}
                data-recommended={recommended === slot || undefined}
                onClick={(click) => onPress(slot, click.detail === 0)}
                onKeyDown={(press) => stepSideways(press, ".sp-slot button")}
              >
                {card}
              </button>
            ) : (
              card
            )}
            {marks(slot)}
          </div>
        );
      })}
    </div>
  );
}

export function Queue({
  table,
  scene,
  onInspect,
}: {
  table: PuzzleProps;
  scene: Scene;
  onInspect(kind: string): void;
}) {
  const waiting = scene.queue.slice(HAND);
  return (
    <div class="sp-queue">
      <p>
        <b>Up next</b>{" "}
        <span class="muted">
          {waiting.length > 0 ? "The card that you pass over goes to the back." : "The queue is empty."}
        </span>
      </p>
      <ol class="sp-queue-line" aria-label="Queue">
        {waiting.map((critter) => (
          <Token key={critter.id} cast={table.state} critter={critter} onInspect={onInspect} />
        ))}
      </ol>
    </div>
  );
}
