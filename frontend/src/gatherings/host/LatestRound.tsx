import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { roomTitle } from "../../shell/lib/catalogue";
import { gatheringPath } from "../../sdk/lib/rooms";
import { listed } from "../../sdk/lib/words";
import { Refusal } from "../../sdk/ui/states";
import { bestOf } from "../lib/ranking";
import { company, type Namer, namerOf } from "../lib/words";
import { Clock } from "../parts/Clock";
import { pathToTable, TableCard } from "../parts/TableCard";
import type { Gathering, Now, Round, Table } from "../types";
import { Pitfall } from "./Pitfall";
import { Timekeeping } from "./Timekeeping";

const SHOWN = { playing: 24, over: 5 };

type Stuck = Wire["StuckTable"];

interface Props {
  gathering: Gathering;
  round: Round;
  now: Now;
  stuck: Stuck[];
}

export function LatestRound({ gathering, round: latest, now, stuck }: Props) {
  const { id, status, room, you } = gathering;
  const playing = status === "playing";
  // A choice of an earlier round lasts until the next begins.
  const [choice, setChoice] = useState({ number: 0, during: 0 });
  const number = choice.during === latest.number && !playing ? choice.number : latest.number;
  const earlier = useApi<Wire["GatheringRound"]>(
    number < latest.number ? `gatherings/${id}/rounds/${number}` : null,
  );
  const { round, tables } = earlier.data ?? { round: latest, tables: gathering.tables };
  const troubles = new Map(stuck.map((table) => [table.room, table]));
  const troubleAt = ({ room, status }: Table) => (status === "playing" ? troubles.get(room) : undefined);
  const troubled = tables.filter(troubleAt);
  const sorted = playing ? [...troubled, ...tables.filter((table) => !troubleAt(table))] : bestOf(tables);

  return (
    <section class="panel stack" aria-labelledby="round-title">
      <div class="ga-round-head">
        <div>
          <h2 id="round-title">
            Round {round.number} {playing ? "is on" : "is over"}
          </h2>
          <p class="muted">
            {roomTitle(round)}, {company(round.table_size)}.{" "}
            {playing && `${round.finished} of ${round.tables} finished.`}{" "}
            {troubled.length > 0 && <b class="ga-trouble">{troubled.length} may be stuck.</b>}
          </p>
        </div>
        <Clock place={gathering} now={now} />
        {!playing && latest.number > 1 && (
          <select
            class="input"
            aria-label="Round to look back on"
            value={number}
            onChange={({ currentTarget }) =>
              setChoice({ number: Number(currentTarget.value), during: latest.number })
            }
          >
            {Array.from({ length: latest.number }, (_, index) => (
              <option value={index + 1}>Round {index + 1}</option>
            ))}
          </select>
        )}
      </div>
      <Refusal>{earlier.error && earlier.error.message}</Refusal>
      {playing && room && you.table_status === "playing" && (
        <a class="button primary" href={gatheringPath(id, { table: room })}>
          Go to your table
        </a>
      )}
      {playing && <Timekeeping gathering={gathering} round={round} now={now} />}
      <Tables
        key={`${round.number} ${playing}`}
        gathering={gathering}
        tables={sorted}
        troubleAt={troubleAt}
      />
      {you.may_watch && <Pitfall key={`${round.number} ${playing}`} gathering={gathering} round={round} />}
    </section>
  );
}

interface TablesProps {
  gathering: Gathering;
  tables: Table[];
  troubleAt(table: Table): Stuck | undefined;
}

function Tables({ gathering, tables, troubleAt }: TablesProps) {
  const [all, setAll] = useState(false);
  const shown = all ? tables : tables.slice(0, gathering.status === "playing" ? SHOWN.playing : SHOWN.over);
  const nameOf = namerOf(gathering);
  return (
    <>
      <ul class="ga-tables" aria-label="Tables">
        {shown.map((table) => {
          const trouble = troubleAt(table);
          return (
            <TableCard
              key={table.room}
              table={table}
              nameOf={nameOf}
              href={gathering.you.may_watch ? pathToTable(gathering.id, table) : undefined}
            >
              {trouble && <b class="ga-trouble small">{troubleIn(trouble, nameOf)}</b>}
            </TableCard>
          );
        })}
      </ul>
      {shown.length < tables.length && (
        <button type="button" class="button small" onClick={() => setAll(true)}>
          Show all {tables.length} tables
        </button>
      )}
    </>
  );
}

function troubleIn({ away, idle_seconds }: Stuck, nameOf: Namer): string {
  if (away.length > 0) return `${listed(away.map(nameOf))} ${away.length === 1 ? "is" : "are"} away`;
  return `No move for ${Math.floor(idle_seconds / 60)} min`;
}
