import { Failure, Glyph, Loading, Refusal, TaskButton, useTask, useTitle, type Task } from "../../sdk";
import { Portrait } from "../art/Portrait";
import { openLesson, useTrail, type Lesson, type Trail as Progress } from "../trail/progress";
import { MOST_STARS, Stars } from "../trail/Stars";
import { total } from "../words/names";
import "./trail.css";

type Stop = Lesson & { number: number };

export default function Trail() {
  useTitle("The trail");
  const { data, error, reload } = useTrail();
  return (
    <div class="sp-trail stack">
      <h1>The trail</h1>
      {data ? <Chapters trail={data} /> : error ? <Failure error={error} retry={reload} /> : <Loading />}
    </div>
  );
}

function Chapters({ trail }: { trail: Progress }) {
  const task = useTask();
  const stops = trail.results.map((lesson, index) => ({ ...lesson, number: index + 1 }));
  const next = stops.find(({ slug }) => slug === trail.next_lesson);
  const done = stops.filter(({ stars }) => stars > 0).length;
  if (stops.length === 0) return <p class="panel">This server has no lessons yet.</p>;
  return (
    <>
      <div class="sp-trailhead panel">
        <Portrait art={next?.art ?? "owl"} />
        <div>
          <p>
            <b>{next ? `Lesson ${next.number}: ${next.title}` : "You have walked the whole trail."}</b>
          </p>
          <p class="muted small">
            {done === 0 ? (
              <>
                Short puzzles, one idea each. Never played? <a href="/tutorial">Take the tutorial</a> first.
              </>
            ) : (
              `${done} of ${stops.length} lessons, ${starsIn(stops)}`
            )}
          </p>
          <progress value={done} max={stops.length} aria-label="Lessons won" />
        </div>
        {next && (
          <TaskButton class="button primary large" task={task} work={() => openLesson(next.slug)}>
            {done ? "Next lesson" : "Begin"} <Glyph name="next" />
          </TaskButton>
        )}
      </div>
      {task.error && (
        <div class="toast">
          <Refusal>{task.error}</Refusal>
        </div>
      )}
      {chaptersOf(stops).map((chapter) => (
        <Chapter key={chapter[0]!.slug} stops={chapter} next={next} task={task} />
      ))}
      <p>
        Want more? <a href="/run">The endgame run</a> deals new positions until you miss one.
      </p>
    </>
  );
}

function Chapter({ stops, next, task }: { stops: Stop[]; next?: Stop; task: Task }) {
  return (
    <section class="sp-chapter panel">
      <header>
        <h2>{stops[0]!.chapter}</h2>
        <span class="muted small">{starsIn(stops)}</span>
      </header>
      <ol start={stops[0]!.number}>
        {stops.map((stop) => (
          <li key={stop.slug} data-won={stop.stars > 0 || undefined}>
            <button
              type="button"
              aria-current={stop === next ? "step" : undefined}
              aria-disabled={task.busy}
              onClick={() => task.run(() => openLesson(stop.slug))}
            >
              <span class="sp-stone">
                <Portrait art={stop.art} />
                <b>{stop.number}</b>
              </span>
              <span>{stop.title}</span>
              <Stars count={stop.stars} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

const starsIn = (stops: Stop[]) =>
  `${total(stops.map(({ stars }) => stars))} of ${stops.length * MOST_STARS} stars`;

function chaptersOf(stops: Stop[]): Stop[][] {
  const chapters: Stop[][] = [];
  for (const stop of stops) {
    const last = chapters.at(-1);
    if (last?.[0]?.chapter === stop.chapter) last.push(stop);
    else chapters.push([stop]);
  }
  return chapters;
}
