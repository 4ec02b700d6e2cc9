import { Failure, Loading, Refusal, roomPath, TaskButton, useTask, useTitle } from "../../sdk";
import { Panorama } from "../front/Panorama";
import { openRun, useRun, type Run as Progress } from "../trail/progress";
import { RunFigures } from "../trail/RunFigures";
import "./pages.css";

export default function Run() {
  useTitle("Endgame run");
  const { data, error, reload } = useRun();
  return (
    <div class="sp-poster panel">
      <Panorama />
      <div class="stack">
        <h1>Endgame run</h1>
        <p>
          The week is nearly over, and only a move or two can still win it. Each position gives you one try,
          and they get harder until your first miss. There is no clock.
        </p>
        {data ? <Details run={data} /> : error ? <Failure error={error} retry={reload} /> : <Loading />}
        <p class="muted small">
          New to the cards? <a href="/trail">The trail</a> teaches them one at a time.
        </p>
      </div>
    </div>
  );
}

function Details({ run: { solved, best, room, missed, last } }: { run: Progress }) {
  const task = useTask();
  return (
    <>
      <div class="row">
        <TaskButton class="button primary large" task={task} work={openRun}>
          {room || solved ? `Carry on at position ${solved + 1}` : "Start a run"}
        </TaskButton>
        {missed && <a href={roomPath(missed)}>See your last miss</a>}
      </div>
      <Refusal>{task.error}</Refusal>
      <RunFigures label={last === null ? "This run" : "Last run"} solved={last ?? solved} best={best} />
    </>
  );
}
