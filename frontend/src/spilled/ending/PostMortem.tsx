import { useState } from "preact/hooks";
import { capitalised, counted, forkRoom, Glyph, Refusal, useTask } from "../../sdk";
import type { Actions } from "../play/useActions";
import { sameMove, type Review, type PuzzleProps } from "../types";
import { moveName } from "../words/names";
import { Chart } from "./Chart";
import { ReviewPanel } from "./ReviewPanel";
import { SolutionDialog } from "./SolutionDialog";

interface Props {
  table: PuzzleProps;
  room: string;
  actions: Actions;
}

export function PostMortem(props: Props) {
  return (
    <ReviewPanel<Review> table={props.table} room={props.room}>
      {(review) => <Findings {...props} review={review} />}
    </ReviewPanel>
  );
}

function Findings({ table, room, actions, review }: Props & { review: Review }) {
  const { state, seat, live } = table;
  const [watching, setWatching] = useState(false);
  const fork = useTask();
  const day = review.losing_day;
  const morning = day === null ? null : (review.mornings[day - 1] ?? null);
  const mayRewind = live && !table.past && seat !== null && state.rewinders.includes(seat);
  const rewind = day !== null && mayRewind ? () => actions.send({ type: "rewind", day }) : null;
  const alone = morning === null ? null : () => fork.run(() => forkRoom(room, morning));
  // Players stay together if they can. Anyone else gets a room of their own.
  const tryAgain = table.gathered ? null : (rewind ?? alone);
  // An endgame has a line or two to chart, and a fork of it would earn no stars.
  const isEndgame = state.first_day > 1;

  return (
    <div class="sp-findings">
      {!isEndgame && <Chart review={review} />}
      <div class="stack">
        <Diagnosis table={table} review={review} />
        <div class="row">
          {tryAgain && (
            <button type="button" class="button moss" aria-disabled={fork.busy} onClick={tryAgain}>
              Try from the day it went wrong
            </button>
          )}
          {tryAgain && rewind && alone && !isEndgame && (
            <button type="button" class="button small" aria-disabled={fork.busy} onClick={alone}>
              <Glyph name="fork" /> Try it in a new room
            </button>
          )}
          {review.solution.length > 0 && (
            <button type="button" class="button small" onClick={() => setWatching(true)}>
              <Glyph name="play" /> Watch a solution
            </button>
          )}
        </div>
        <Refusal>{fork.error}</Refusal>
      </div>
      {watching && <SolutionDialog state={state} review={review} onClose={() => setWatching(false)} />}
    </div>
  );
}

function Diagnosis({ table: { state }, review }: { table: PuzzleProps; review: Review }) {
  const { days, losing_day, better } = review;
  const lines = days[0]?.winning_lines ?? 0;
  if (lines === 0) return <p>No move was to blame: this deal could never be won.</p>;

  const fatal = days.find(({ board }) => board.day === losing_day);
  if (!fatal || !better) {
    const winners = (day: (typeof days)[number]) => day.options.filter((one) => one.winning_lines > 0).length;
    const narrowest = days.reduce((one, other) =>
      winners(other) / other.options.length < winners(one) / one.options.length ? other : one,
    );
    return (
      <p>
        This deal had {counted(lines, "winning line")}.{" "}
        {winners(narrowest) < narrowest.options.length &&
          `The narrowest squeeze was day ${narrowest.board.day}, when ${winners(narrowest)} of the ${narrowest.options.length} moves could still win.`}
      </p>
    );
  }

  const kept = fatal.options.find(({ move }) => sameMove(move, better))?.winning_lines ?? 0;
  return (
    <>
      <p>
        <b>The game was lost on day {losing_day}</b>, by sending{" "}
        {moveName(state.cards, fatal.board, fatal.played)}. That morning it still had{" "}
        {counted(fatal.winning_lines, "winning line")}.
      </p>
      {review.why && (
        <p>
          <b>Why it lost:</b> {review.why.text}
        </p>
      )}
      <details class="sp-spoiler">
        <summary>What would have won?</summary>
        <p>
          <b>{capitalised(moveName(state.cards, fatal.board, better))}</b>, which kept{" "}
          {counted(kept, "winning line")}.
        </p>
      </details>
    </>
  );
}
