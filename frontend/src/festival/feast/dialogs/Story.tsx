import { Dialog } from "../../../sdk";
import { Cameo, Holder } from "../scene/pieces";
import type { Report, FeastProps } from "../types";
import { holders } from "../words/labels";
import { roundLines, type Line } from "../words/rounds";

interface Props {
  table: FeastProps;
  title: string;
  rounds: Report[];
  onClose(): void;
}

/** Rounds to read at leisure. */
export function StoryDialog({ table, title, rounds, onClose }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      {rounds.map((report) => (
        <section key={report.round}>
          <h3>Round {report.round}</h3>
          <Round table={table} report={report} />
        </section>
      ))}
    </Dialog>
  );
}

export function Round({ table, report }: { table: FeastProps; report: Report }) {
  const { state, nameOf, seat } = table;
  return <Lines table={table} lines={roundLines(state, report, holders(state, nameOf, seat))} />;
}

export function Lines({ table, lines }: { table: FeastProps; lines: Line[] }) {
  return (
    <ul class="feast-lines">
      {lines.map(({ text, places, guest, tone }, index) => (
        <li key={index} data-tone={tone}>
          {guest === undefined ? (
            <Holder table={table} place={places[0]!} />
          ) : (
            <Cameo guest={table.state.guests[guest]!} />
          )}
          <span>{text}</span>
        </li>
      ))}
    </ul>
  );
}
