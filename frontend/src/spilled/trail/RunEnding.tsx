import trophy from "icon:trophy";
import { Glyph, Refusal, useTask } from "../../shell";
import { EndingPanel, loss } from "../ending/EndingPanel";
import type { Table } from "../types";
import { counted } from "../words/names";
import { withoutRematch } from "./LessonEnding";
import { openRun, useRun } from "./progress";
import { RunFigures } from "./RunFigures";

interface Props {
  table: Table;
  number: number;
  rewind: (() => void) | false;
}

export function RunEnding({ table, number, rewind }: Props) {
  const { state, seat, live, room, standing } = table;
  const task = useTask();
  const counts = state.status === "won" && state.result.clean && !standing?.practice;
  const over = `The run ended at position ${number}, with ${counted(number - 1, "win")}.`;
  const verdict = counts
    ? {
        icon: trophy,
        title: number > 1 ? `${number} in a row!` : "One down!",
        detail: "They get harder as you go.",
      }
    : state.status === "won"
      ? { icon: trophy, title: "That is the way", detail: over }
      : { ...loss(state), detail: over };

  const first = live && (
    <button type="button" class="button primary" aria-disabled={task.busy} onClick={() => task.run(openRun)}>
      {seat === null ? "Try a run" : counts ? "Next position" : "New run"} <Glyph name="next" />
    </button>
  );
  const last = (
    <>
      {rewind && (
        <button type="button" class="button" onClick={rewind}>
          <Glyph name="rewind" /> Practise this one
        </button>
      )}
      <Refusal>{task.error}</Refusal>
    </>
  );
  const aside = live && seat !== null && <Score solved={counts ? number : number - 1} />;
  return (
    <EndingPanel table={withoutRematch(table)} verdict={verdict} aside={aside} first={first} last={last}>
      {room && state.status === "lost" && <a href="#post-mortem">Why did it lose?</a>}
    </EndingPanel>
  );
}

function Score({ solved }: { solved: number }) {
  const { data } = useRun();
  return (
    <div class="sp-reward stack">
      <RunFigures label="This run" solved={solved} best={data?.best} />
    </div>
  );
}
