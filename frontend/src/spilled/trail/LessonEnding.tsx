import medal from "icon:sports-medal";
import trophy from "icon:trophy";
import { Glyph, Refusal, useTask, type Task } from "../../sdk";
import { EndingPanel, loss } from "../ending/EndingPanel";
import type { AnyState, AnyProps } from "../types";
import { openLesson, useTrail } from "./progress";
import { MOST_STARS, Stars } from "./Stars";

interface Props {
  table: AnyProps;
  lesson: NonNullable<AnyState["lesson"]>;
  /** Takes the board back to its first morning. Without it, another try is another room. */
  rewind?: (() => void) | false;
}

export function LessonEnding({ table, lesson, rewind }: Props) {
  const { state, seat, live, room } = table;
  const task = useTask();
  const won = state.status === "won";
  // Friends stay together. Any of them can ask for this lesson again, and their host for another.
  const together =
    seat !== null && !table.past && state.seats.filter((each) => !table.isBot(each)).length > 1;
  const again = (together && table.playAgain) || (() => task.run(() => openLesson(lesson.slug)));
  const { playAgainWith } = table;
  const open = together ? playAgainWith && ((slug: string) => playAgainWith({ lesson: slug })) : openLesson;
  const perfect = lesson.stars === MOST_STARS;
  const verdict = won
    ? { icon: perfect ? trophy : medal, title: "Lesson learnt!", detail: lesson.title }
    : state.status === "lost"
      ? loss(state)
      : { icon: medal, title: "Ended early", detail: lesson.title };

  const first =
    live &&
    (won && seat !== null ? (
      open && <Onward from={lesson.slug} open={open} task={task} />
    ) : (
      <button type="button" class="button primary" aria-disabled={task.busy} onClick={rewind || again}>
        <Glyph name="rewind" /> {seat === null ? "Try it yourself" : "Try again"}
      </button>
    ));
  const last = live && (
    <>
      {won && !perfect && seat !== null && (
        <button type="button" class="button" aria-disabled={task.busy} onClick={again}>
          Try for three stars
        </button>
      )}
      <a class="button" href="/trail">
        The trail
      </a>
      <Refusal>{task.error}</Refusal>
    </>
  );
  const aside = (
    <div class="sp-reward stack">
      {won && <Stars count={lesson.stars} />}
      <p>{lesson.after ?? lesson.before}</p>
    </div>
  );
  return (
    <EndingPanel table={withoutRematch(table)} verdict={verdict} aside={aside} first={first} last={last}>
      {won && !open && <p class="sp-ending-key">Your host can take you all to the next lesson.</p>}
      {won && !perfect && <p class="sp-ending-key">Three stars are for a win with no hint or rewind.</p>}
      {room && state.status === "lost" && <a href="#post-mortem">See where it went wrong</a>}
    </EndingPanel>
  );
}

export const withoutRematch = (table: AnyProps): AnyProps => ({
  ...table,
  playAgain: null,
  playAgainWith: undefined,
});

/** To the lesson after this one, or at the trail's end to any that was skipped. */
function Onward({ from, open, task }: { from: string; open(slug: string): Promise<void>; task: Task }) {
  const { data, error } = useTrail();
  if (error) return null;
  const lessons = data?.results ?? [];
  const next = lessons[lessons.findIndex(({ slug }) => slug === from) + 1]?.slug ?? data?.next_lesson;
  if (data && !next) {
    return (
      <a class="button primary" href="/run">
        On to the endgame run
      </a>
    );
  }
  return (
    <button
      type="button"
      class="button primary"
      aria-disabled={task.busy || !next}
      onClick={() => next && task.run(() => open(next))}
    >
      Next lesson <Glyph name="next" />
    </button>
  );
}
