import { Lines } from "../dialogs/Story";
import type { Beat } from "../scene/beats";
import type { FeastProps } from "../types";
import { holders } from "../words/labels";
import { roundLines } from "../words/rounds";

/** The reasons for what the scene is showing. The journal has read them out already. */
export function Telling({ table, beat, skip }: { table: FeastProps; beat: Beat; skip(): void }) {
  const { state, nameOf, seat } = table;
  return (
    <section class="feast-telling" aria-label="The round is played out">
      <header>
        <h3>{beat.title}</h3>
        <button type="button" class="feast-chip" onClick={skip}>
          Skip
        </button>
      </header>
      <Lines
        key={beat.title}
        table={table}
        lines={roundLines(
          state,
          { facts: beat.facts, stand_ins: beat.standIns },
          holders(state, nameOf, seat),
        )}
      />
    </section>
  );
}
