import trophy from "icon:trophy";
import { counted, Glyph, Refusal, TaskButton, useTask } from "../../sdk";
import { EndingPanel, loss } from "../ending/EndingPanel";
import type { PuzzleProps } from "../types";
import { withoutRematch } from "./LessonEnding";
import { openRun, useRun } from "./progress";
import { RunFigures } from "./RunFigures";

interface Props {
  table: PuzzleProps;
  number: number;
  rewind: (() => void) | false;
}

export function RunEnding({ table, number, rewind }: Props) {
  const { state, seat, live, room, standing } = table;
  const task = useTask();
  const { data: run } = useRun();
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

  // The player's current run may not be this room's: they may have begun another, or logged in.
  const next = (run?.solved ?? (counts ? number : 0)) + 1;
  const onward =
    counts && next === number + 1 ? "Next position" : next > 1 ? `Carry on at position ${next}` : "New run";
  const first = live && (
    <TaskButton class="button primary" task={task} work={openRun}>
      {seat === null ? "Try a run" : onward} <Glyph name="next" />
    </TaskButton>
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
  const aside = live && seat !== null && (
    <div class="sp-reward stack">
      <RunFigures label="This run" solved={counts ? number : number - 1} best={run?.best} />
    </div>
  );
  return (
    <EndingPanel table={withoutRematch(table)} verdict={verdict} aside={aside} first={first} last={last}>
      {room && state.status === "lost" && <a href="#post-mortem">Why did it lose?</a>}
    </EndingPanel>
  );
}
