import {
  ApiError,
  CopyButton,
  counted,
  Failure,
  Loading,
  Refusal,
  replayPath,
  roomPath,
  TaskButton,
  useAddress,
  useApi,
  useTask,
  useTitle,
} from "../../sdk";
import { Calendar } from "../daily/Calendar";
import { Crowd } from "../daily/Crowd";
import { dailyLabel, dateIn, isPast, playDaily, useClock, useToday, type Today } from "../daily/today";
import { shareText } from "../ending/share";
import { Friends } from "../friends/Friends";
import { Panorama } from "../front/Panorama";
import { caption, gradeName } from "../words/labels";
import { longDate } from "../words/names";
import "./pages.css";

export default function Daily() {
  const today = useToday();
  const link = useAddress().searchParams.get("date");
  const asked = dateIn(link ?? "");
  // A friend further east may send a date that has not begun here. It waits for this player's midnight.
  const before = asked && today.data && asked < today.data.date ? asked : null;
  const earlier = useApi<Today>(before && `spilled/daily?date=${before}`);
  const tooOld = earlier.error instanceof ApiError && earlier.error.status === 400;
  const past = tooOld ? null : before;
  const detour =
    (link && !asked && "The date in that link does not exist") ||
    (tooOld && "The archive does not go back that far") ||
    (asked && today.data && asked > today.data.date && "That day has not begun where you are");
  const { data, error, reload } = past ? earlier : today;
  const title = past ? "From the archive" : "Daily puzzle";
  useTitle(title);

  const mine = data?.mine;
  const finished = mine && mine.summary.status !== "playing";
  return (
    <div class="sp-daily stack">
      <div class="sp-poster panel">
        <Panorama areas={mine?.summary.areas} />
        <div class="stack">
          <h1>{title}</h1>
          {detour && (
            <p class="alert info" role="status">
              {detour}, so here is today’s puzzle.
            </p>
          )}
          {data ? (
            <Details key={data.date} day={data} />
          ) : error ? (
            <Failure error={error} retry={reload} />
          ) : (
            <Loading />
          )}
          {past ? <a href="/daily">Back to today’s puzzle</a> : data && <Figures today={data} />}
        </div>
      </div>
      {finished && <Crowd date={data.date} />}
      {finished && mine.seated && <Friends key={mine.room} room={mine.room} />}
      {today.data && (
        <section class="panel stack" aria-labelledby="sp-archive">
          <h2 id="sp-archive">Archive</h2>
          <p class="muted">
            Play any earlier day, outside your streak. Mondays are gentlest, and Sundays hardest.
          </p>
          <Calendar today={today.data.date} chosen={past ?? today.data.date} />
        </section>
      )}
    </div>
  );
}

function Details({ day }: { day: Today }) {
  const { date, mine, difficulty, level } = day;
  const task = useTask();
  const over = mine !== null && mine.summary.status !== "playing";
  const won = mine?.summary.status === "won";
  const look = over ? "button" : "button primary large";
  return (
    <>
      <p>
        <b>
          <time dateTime={date}>{longDate(date)}</time>
        </b>{" "}
        {difficulty && <span class="tag info">{gradeName(difficulty, level)}</span>}
      </p>
      {!won && <p>{stakes(day)}</p>}
      {mine &&
        (over ? (
          <pre class="sp-share">{shareText(mine.summary)}</pre>
        ) : (
          <p class="alert">{caption(mine.summary)}.</p>
        ))}
      <div class="row">
        {over && (
          <CopyButton class="button primary large" text={shareText(mine.summary)}>
            Copy result
          </CopyButton>
        )}
        {mine && (mine.seated || won) ? (
          <a class={look} href={mine.seated ? roomPath(mine.room) : replayPath(mine.room)}>
            {dailyLabel(day)}
          </a>
        ) : (
          <TaskButton class={look} task={task} work={() => playDaily(date)}>
            {task.busy ? "Dealing…" : dailyLabel(day)}
          </TaskButton>
        )}
      </div>
      <Refusal>{task.error}</Refusal>
    </>
  );
}

function stakes({ date, mine }: Today): string {
  if (mine ? mine.summary.archive : isPast(date)) return "Win or lose, this one leaves your streak as it is.";
  if (isPast(date)) return "You began this one on its day, so a win still counts for your streak.";
  if (mine?.summary.status === "lost") return "A win on a later try still counts for your streak.";
  return "Everyone gets the same deal. Once you finish, you see how their first attempts went.";
}

function Figures({ today: { streak } }: { today: Today }) {
  return (
    <>
      <dl class="sp-figures">
        <div>
          <dt>Streak</dt>
          <dd>{counted(streak.current, "day")}</dd>
        </div>
        <div>
          <dt>Best streak</dt>
          <dd>{counted(streak.best, "day")}</dd>
        </div>
        <div>
          <dt>Next puzzle</dt>
          <dd>
            <span role="timer">{useClock(untilMidnight)}</span>
          </dd>
        </div>
      </dl>
      <p class="muted small">The puzzle changes at midnight where you are.</p>
    </>
  );
}

/** The time until local midnight. When the clocks change, a day is not 24 hours long. */
function untilMidnight(now: Date): string {
  const midnight = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  const seconds = Math.floor((midnight.getTime() - now.getTime()) / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}
