import type { ComponentChildren } from "preact";
import { gatheringPath } from "../../sdk/lib/rooms";
import { shareDone } from "../lib/ranking";
import { figure, type Namer, stateOf, tableName, whoSits } from "../lib/words";
import type { Table } from "../types";

interface Props {
  table: Table;
  nameOf: Namer;
  /** Where it leads, if anywhere. */
  href?: string;
  children?: ComponentChildren;
}

/** A game in play is watched live, and one that is over is replayed. */
export const pathToTable = (gathering: string, { room, status }: Table) =>
  gatheringPath(gathering, status === "playing" ? { table: room } : { replay: room });

/** How far a table has got. It says nothing of the deal. */
export function TableCard({ table, nameOf, href, children }: Props) {
  const name = tableName(table, nameOf);
  const sitters = whoSits(table, nameOf);
  return (
    <li class="ga-table" data-status={table.status} style={{ "--done": shareDone(table) }}>
      <b class="ga-table-name">{href ? <a href={href}>{name}</a> : name}</b>
      {sitters && <span class="ga-sitters">{sitters}</span>}
      <span class="ga-table-state">
        <span>{stateOf(table)}</span>
        {table.points !== null && <b>{figure(table.points)}</b>}
      </span>
      <span class="ga-bar" />
      {children}
    </li>
  );
}
