import medal from "icon:sports-medal";
import trophy from "icon:trophy";
import { CopyButton, forkRoom, Glyph, onDemand, Refusal, TaskButton, useTask } from "../../sdk";
import { Portrait } from "../art/Portrait";
import type { Actions } from "../play/useActions";
import type { State, PuzzleProps } from "../types";
import { asPractice, manner } from "../words/labels";
import { critterFace } from "../words/names";
import { EndingPanel, loss, type Verdict } from "./EndingPanel";
import { Friends, LessonEnding } from "./lazy";
import { shareText } from "./share";

// These ask the server anyway.
const RunEnding = onDemand(async () => (await import("../trail/RunEnding")).RunEnding);
const Crowd = onDemand(async () => (await import("../daily/Crowd")).Crowd);
const PostMortem = onDemand(async () => (await import("./PostMortem")).PostMortem);

interface Props {
  table: PuzzleProps;
  actions: Actions;
  onRewind(): void;
}

export function Ending({ table, actions, onRewind }: Props) {
  const { state, seat, live, room, playAgain, standing } = table;
  const seated = live && seat !== null;
  const mayRewind = seated && !table.gathered && !table.past && state.rewinders.includes(seat);
  // Only a deal that cannot be won has no difficulty.
  const inquest = state.difficulty ? "See where it went wrong" : "Could it have been won?";
  const rewind = () => actions.send({ type: "rewind", day: state.first_day });
  // After Play again this room is a record, but the daily's page still sends its players here to retry.
  const retryAlone = seated && table.past && state.daily && state.status === "lost" && room;
  const retry = retryAlone ? (
    <RetryAlone room={retryAlone} />
  ) : (
    mayRewind && (
      <>
        <button type="button" class="button primary" onClick={rewind}>
          <Glyph name="rewind" /> Retry
        </button>
        <button type="button" class="button" onClick={onRewind}>
          Rewind…
        </button>
      </>
    )
  );
  const taught = state.tutorial && live;
  const onward = taught && (
    <a class={retry && state.status === "lost" ? "button" : "button primary"} href="/trail">
      On to the trail <Glyph name="next" />
    </a>
  );
  const finished = live && standing?.result;
  const share = finished && state.daily && (
    <CopyButton text={shareText(standing.clean ? state : asPractice(state))}>Copy result</CopyButton>
  );
  const postMortem = room && <PostMortem key={state.turn} table={table} room={room} actions={actions} />;
  if (state.lesson || state.run) {
    return (
      <>
        {state.lesson && <LessonEnding table={table} lesson={state.lesson} rewind={mayRewind && rewind} />}
        {state.run && <RunEnding table={table} number={state.run} rewind={mayRewind && rewind} />}
        {state.status === "lost" && postMortem}
      </>
    );
  }
  return (
    <>
      <EndingPanel
        table={table}
        verdict={verdict(table)}
        aside={<Hauls state={state} />}
        first={
          retry || onward ? (
            <>
              {retry}
              {onward}
            </>
          ) : null
        }
        last={share}
      >
        {taught && (
          <p class="sp-ending-key">The trail teaches the other cards, one short lesson at a time.</p>
        )}
        {mayRewind && playAgain && (
          <p class="sp-ending-key">Retry keeps this puzzle. Play again deals a new one.</p>
        )}
        {room && state.status !== "won" && <a href="#post-mortem">{inquest}</a>}
      </EndingPanel>
      {room && finished && <Friends room={room} />}
      {postMortem}
      {finished && state.daily && <Crowd date={state.daily} />}
    </>
  );
}

function RetryAlone({ room }: { room: string }) {
  const task = useTask();
  return (
    <>
      <TaskButton class="button primary" task={task} work={() => forkRoom(room, 0)}>
        <Glyph name="rewind" /> Retry
      </TaskButton>
      <Refusal>{task.error}</Refusal>
    </>
  );
}

function verdict({ state, standing }: PuzzleProps): Verdict {
  if (state.status === "lost") return loss(state);
  const won = `Won on day ${state.day}`;
  const plain = { icon: medal, title: "Every mushroom is back!" };
  if (standing === null) return { ...plain, detail: `${won}.` };
  if (standing?.result === null) return { ...plain, detail: `${won}, before you sat down.` };
  const game = standing?.clean === false ? asPractice(state) : state;
  return {
    ...(game.result.clean ? { icon: trophy, title: "A clean win!" } : plain),
    detail: `${won} ${manner(game)}.`,
  };
}

function Hauls({ state }: { state: State }) {
  const hauls = state.hauls.toSorted((one, other) => other.mushrooms - one.mushrooms);
  const most = Math.max(1, hauls[0]?.mushrooms ?? 0);
  return (
    <div>
      <h3>Who gathered what</h3>
      <ul class="sp-hauls">
        {hauls.map(({ id, kind, mushrooms }) => {
          const face = critterFace(state.cards, kind);
          return (
            <li key={id} style={{ "--share": String(mushrooms / most) }}>
              <Portrait art={face.art} />
              <span>{face.name}</span> <b>{mushrooms}</b>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
