import { useEffect, useState } from "preact/hooks";
import {
  api,
  CopyButton,
  enterRoom,
  Failure,
  Loading,
  Refusal,
  replayPath,
  roomPath,
  useLoad,
  useTask,
  useTitle,
  visibility,
} from "../../shell";
import type { Wire } from "../../shell/game";
import { shareText } from "../ending/share";
import { Panorama } from "../front/Panorama";
import { caption } from "../words/labels";
import { counted } from "../words/names";
import "./pages.css";

type Today = Wire["SpilledToday"];

const RETRY = 5000;
const LABELS = {
  playing: "Carry on",
  won: "See your game",
  lost: "Go back and retry",
  closed: "See your game",
};

/** Today's puzzle, and the milliseconds until the next. It goes by the server's clock, not the device's. */
function useToday() {
  const today = useLoad("daily", async (signal) => {
    const reply = await api.get<Today>("spilled/daily", signal);
    return { ...reply, endsAt: Date.now() + Date.parse(reply.changes_at) - Date.parse(reply.now) };
  });
  const [now, setNow] = useState(Date.now);
  const left = today.data ? Math.max(0, today.data.endsAt - now) : null;

  // Ticking, unlike one long timer, survives a laptop's sleep.
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  useEffect(() => {
    if (left !== 0) return;
    today.reload();
    const timer = setInterval(today.reload, RETRY);
    return () => clearInterval(timer);
  }, [left === 0]);

  return { ...today, left: left ?? 0 };
}

export default function Daily() {
  useTitle("Daily puzzle");
  const { data, error, reload, left } = useToday();
  return (
    <div class="sp-poster panel">
      <Panorama areas={data?.mine?.summary.areas} />
      <div class="stack">
        <h1>Daily puzzle</h1>
        {data ? (
          <Details today={data} left={left} />
        ) : error ? (
          <Failure error={error} retry={reload} />
        ) : (
          <Loading />
        )}
      </div>
    </div>
  );
}

function Details({ today: { date, mine, streak }, left }: { today: Today; left: number }) {
  const task = useTask();
  const over = mine !== null && mine.summary.status !== "playing";
  const won = mine?.summary.status === "won";
  const look = over ? "button" : "button primary large";
  const label = mine ? LABELS[mine.summary.status] : "Play today’s puzzle";
  const longDate = new Date(date).toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
  return (
    <>
      <p>
        <b>
          <time dateTime={date}>{longDate}</time>.
        </b>{" "}
        Everyone gets the same deal today. Games of it stay out of the lobby until tomorrow, so nothing is
        spoilt.
      </p>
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
            {label}
          </a>
        ) : (
          <button
            type="button"
            class={look}
            aria-disabled={task.busy}
            onClick={() => task.run(() => enterRoom("spilled/daily", { visibility: visibility.value }))}
          >
            {label}
          </button>
        )}
      </div>
      <Refusal>{task.error}</Refusal>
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
            <span role="timer">{new Date(left).toISOString().slice(11, 19)}</span>
          </dd>
        </div>
      </dl>
      <p class="muted small">The puzzle changes at midnight UTC.</p>
    </>
  );
}
