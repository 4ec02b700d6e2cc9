import { FillTable } from "../../../sdk";
import { Clearing } from "../../art/Clearing";
import { Stool } from "../../art/Figure";
import { Rules } from "../dialogs/Rules";
import { Holder } from "../scene/pieces";
import type { FeastProps } from "../types";

/** The table until every place has been taken. */
export function Waiting({ table }: { table: FeastProps }) {
  const { state, nameOf } = table;
  return (
    <>
      <div class="feast-gathering">
        <Clearing />
        <ol class="feast-stools" aria-label="Places">
          {state.places.map(({ seat }, place) => (
            <li key={place}>
              <Holder table={table} place={place} />
              <Stool />
              <b>{seat === null ? "Free" : nameOf(seat)}</b>
            </li>
          ))}
        </ol>
      </div>
      <div class="feast-sheet">
        <FillTable table={table} free={state.places.filter(({ seat }) => seat === null).length} />
        <section class="stack" aria-label="The rules">
          <Rules state={state} />
        </section>
      </div>
    </>
  );
}
