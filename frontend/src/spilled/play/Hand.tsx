import { CritterCard } from "../cards/Card";
import type { Scene } from "../scene/scene";
import { Token } from "../scene/Token";
import { HAND, type Table } from "../types";
import { critterFace } from "../words/names";
import "./hand.css";
import { stepSideways } from "./useFocusKeeper";
import type { Plan } from "./usePlan";
import { Voices, type Voice } from "./Voices";

interface Props {
  table: Table;
  scene: Scene;
  plan: Plan;
  voices: Voice[];
  recommended: number | null;
  onPress(slot: number, byKeyboard: boolean): void;
}

export function Hand({ table, scene, plan, voices, recommended, onPress }: Props) {
  const { cards, pick } = table.state;
  return (
    <div class="sp-hand" role="group" aria-label="Hand">
      {scene.queue.slice(0, HAND).map((critter, slot) => {
        const face = critterFace(cards, critter.kind);
        const gone = critter.id === scene.played;
        const card = <CritterCard key={critter.id} face={face} critter={gone ? undefined : critter} />;
        const unusable = plan.mustWait || (pick !== null && pick !== slot);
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
            <Voices table={table} voices={voices.filter((voice) => voice.critter === slot)} on="card" />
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
  table: Table;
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
