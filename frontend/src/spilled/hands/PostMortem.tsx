import { useState } from "preact/hooks";
import { capitalised, forkRoom, Glyph, Refusal, TaskButton, useTask } from "../../sdk";
import { ReviewPanel } from "../ending/ReviewPanel";
import { SolutionDialog } from "../ending/SolutionDialog";
import type { HandsProps } from "../types";
import { Holder } from "./Holder";
import {
  diagnosis,
  markOf,
  moveOn,
  playedOn,
  playerOn,
  shortlist,
  sightOn,
  type Day,
  type Review,
} from "./judgement";

const MOVES_LISTED = 3;

interface Props {
  table: HandsProps;
  room: string;
}

export function PostMortem({ table, room }: Props) {
  return (
    <ReviewPanel<Review> table={table} room={room}>
      {(review) => <Findings table={table} room={room} review={review} />}
    </ReviewPanel>
  );
}

function Findings({ table, room, review }: Props & { review: Review }) {
  const [watching, setWatching] = useState(false);
  const fork = useTask();
  const { headline, story } = diagnosis(table, review);
  const { losing_day, mornings, solution } = review;
  const morning = losing_day === null ? null : (mornings[losing_day - 1] ?? null);
  return (
    <div class="sp-findings">
      <div class="sp-diagnosis stack">
        <h3>{headline}</h3>
        <p>{story}</p>
        {review.why && (
          <p>
            <b>Why it lost:</b> {review.why.text}
          </p>
        )}
        <div class="row">
          {morning !== null && !table.gathered && !table.state.lesson && (
            <TaskButton
              class="button moss small"
              task={fork}
              work={() => table.playAgainFrom?.(morning) ?? forkRoom(room, morning)}
            >
              <Glyph name="fork" /> Practise from day {losing_day}
            </TaskButton>
          )}
          {losing_day !== null && solution.length > 0 && (
            <button type="button" class="button small" onClick={() => setWatching(true)}>
              <Glyph name="play" /> Watch a solution
            </button>
          )}
        </div>
        <Refusal>{fork.error}</Refusal>
        <p class="muted small">
          A chance is an estimate from what that player could see, if everyone played well afterwards.
        </p>
      </div>
      <ol class="sp-days" aria-label="Day by day">
        {review.days.map((day) => (
          <li key={day.board.day}>
            <Judged table={table} review={review} day={day} />
          </li>
        ))}
      </ol>
      {watching && <SolutionDialog state={table.state} review={review} onClose={() => setWatching(false)} />}
    </div>
  );
}

function Judged({ table, review, day }: { table: HandsProps; review: Review; day: Day }) {
  const { state } = table;
  const { word, tone } = markOf(review, day);
  return (
    <details open={day.board.day === review.losing_day}>
      <summary>
        <Holder table={table} seat={day.seat} />
        <span>
          <small>
            Day {day.board.day}, {playerOn(table, day)}
          </small>{" "}
          {capitalised(moveOn(state, day, day.played))}
        </span>{" "}
        <span class={`tag ${tone}`}>{word}</span>
        <Glyph name="next" />
      </summary>
      <p class="muted small">{sightOn(state, day)}</p>
      <ul class="sp-prospects">
        {shortlist(state, day, MOVES_LISTED).map((option) => (
          <li style={{ "--share": `${option.chance}%` }} data-played={option === playedOn(day) || undefined}>
            <span>
              {capitalised(moveOn(state, day, option.move))}{" "}
              <small>
                {option === playedOn(day) && "played; "}
                {option.winning_lines > 0 ? "could win" : "could not win"}
              </small>
            </span>{" "}
            <b>{option.chance}%</b>
          </li>
        ))}
      </ul>
    </details>
  );
}
