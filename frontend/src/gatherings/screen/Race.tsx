import { roomTitle } from "../../shell/lib/catalogue";
import { initialOf } from "../../sdk/lib/names";
import { bestOf, shareDone } from "../lib/ranking";
import { figure, type Namer, namerOf, stateOf, tableName } from "../lib/words";
import { TableCard } from "../parts/TableCard";
import type { Gathering, Table } from "../types";

/** Past this many tables, a name on each would be too small to read from the back. */
const MOST_CARDS = 36;
const LEADERS = 7;

/** Every table's progress, sized to fill the screen. */
export function Race({ gathering }: { gathering: Gathering }) {
  const { tables, latest } = gathering;
  const nameOf = namerOf(gathering);
  return (
    <div class="ga-race">
      <h2>
        {latest && roomTitle(latest)}: {latest?.finished} of {tables.length} finished
      </h2>
      {tables.length > MOST_CARDS ? (
        <Swarm tables={tables} nameOf={nameOf} />
      ) : (
        <ul class="ga-cards" aria-label="Tables" style={gridFor(Math.max(tables.length, 2), 1)}>
          {tables.map((table) => (
            <TableCard key={table.room} table={table} nameOf={nameOf} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Swarm({ tables, nameOf }: { tables: Table[]; nameOf: Namer }) {
  const best = bestOf(tables).slice(0, LEADERS);
  return (
    <div class="ga-swarm">
      <ul class="ga-dots" aria-label="Tables" style={gridFor(tables.length, 1.7)}>
        {tables.map((table) => (
          <li key={table.room} data-status={table.status} style={{ "--done": shareDone(table) }}>
            <span aria-hidden="true">
              {table.members.length === 1 ? initialOf(nameOf(table.members[0]!)) : table.number}
            </span>
            <span class="sr-only">
              {tableName(table, nameOf)}: {stateOf(table)}
            </span>
          </li>
        ))}
      </ul>
      <div class="ga-best">
        <h3>Best so far</h3>
        {best.length === 0 && <p class="muted">Who will be first?</p>}
        <ol>
          {best.map((table) => (
            <li key={table.room}>
              <span>{tableName(table, nameOf)}</span> <b>{figure(table.points!)}</b>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

/** `breadth` is how many columns there should be to each row. */
function gridFor(cells: number, breadth: number) {
  const columns = Math.ceil(Math.sqrt(cells * breadth));
  return { "--columns": columns, "--rows": Math.max(2, Math.ceil(cells / columns)) };
}
