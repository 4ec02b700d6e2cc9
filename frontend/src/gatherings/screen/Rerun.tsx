import { useMemo, useState } from "preact/hooks";
import { counted } from "../../sdk/lib/words";
import { usePitfall } from "../host/Pitfall";
import { bestOf } from "../lib/ranking";
import { namerOf, stateOf, tableName, whoSits } from "../lib/words";
import { TableReplay } from "../parts/TableReplay";
import type { Gathering } from "../types";

const MISTAKE = "mistake";

/** A replay from the round that has ended: the best table's, any other's, or the commonest mistake. */
export function Rerun({ gathering }: { gathering: Gathering }) {
  const tables = bestOf(gathering.tables);
  const [chosen, choose] = useState(tables[0]?.room);
  const found = usePitfall(gathering, gathering.round).data;
  const pitfall = chosen === MISTAKE ? found?.pitfall : null;
  const room = pitfall ? pitfall.rooms[0] : chosen;
  const table = tables.find((one) => one.room === chosen);
  const nameOf = namerOf(gathering);
  const replay = useMemo(() => room && <TableReplay key={chosen} room={room} at={pitfall?.seq} />, [chosen]);

  return (
    <div class="ga-rerun">
      <div class="stack">
        <h1>{table ? tableName(table, nameOf) : "The commonest mistake"}</h1>
        {table && (
          <>
            <p>
              <b>
                {stateOf(table)}: {counted(table.points!, "point")}
              </b>
            </p>
            <p class="muted">{whoSits(table, nameOf)}</p>
          </>
        )}
        {pitfall && (
          <>
            <p>
              <b>{pitfall.mistake}</b>
            </p>
            <p class="muted">
              {pitfall.rooms.length} of {counted(found!.tables, "table")} did that.
            </p>
            <details>
              <summary>What was better?</summary>
              {pitfall.better}
            </details>
          </>
        )}
        <select
          class="input"
          aria-label="What to replay"
          value={chosen}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {found?.pitfall && <option value={MISTAKE}>The commonest mistake</option>}
          {tables.map((one) => (
            <option key={one.room} value={one.room}>
              {tableName(one, nameOf)} ({one.points})
            </option>
          ))}
        </select>
      </div>
      <div class="ga-rerun-board" data-unscrolled>
        {replay}
      </div>
    </div>
  );
}
