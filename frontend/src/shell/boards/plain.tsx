// The board of a game that has rules but no board of its own yet.
import type { Action } from "../../sdk/contract";
import { useApi, useTask } from "../../sdk/lib/async";
import { accepted } from "../../sdk/lib/outcome";
import { mountableBoard, type BoardProps } from "../../sdk/preact";
import { Refusal } from "../../sdk/ui/states";
import { isMatch } from "../lib/match";

export const mount = mountableBoard(Board);
export const pageStyles = true;
export const showsRefusals = true;

const MOST_BUTTONS = 60;

function Board({ state, room, seq, seat, act, playAgain }: BoardProps) {
  const task = useTask();
  const { data: moves } = useApi<{ results: Action[] }>(
    room && seat !== null ? `rooms/${room}/moves?seq=${seq}` : null,
  );

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("action"));
    void task.run(async () => accepted(act(readAction(text))));
  }

  return (
    <div class="panel stack">
      <h2>This game has no pictures yet</h2>
      {moves && moves.results.length > 0 && (
        <div class="row" role="group" aria-label="Legal moves">
          {moves.results.slice(0, MOST_BUTTONS).map((move) => (
            <button
              key={JSON.stringify(move)}
              type="button"
              class="button small"
              onClick={() => task.run(() => accepted(act(move)))}
            >
              {Object.values(move)
                .map((part) => (typeof part === "string" ? part : JSON.stringify(part)))
                .join(" ")}
            </button>
          ))}
        </div>
      )}
      <pre class="json">{JSON.stringify(state, null, 2)}</pre>
      {playAgain && !isMatch(state) && state.status !== "playing" && (
        <button type="button" class="button moss" onClick={playAgain}>
          Play again
        </button>
      )}
      {seat !== null && (
        <form class="stack" onSubmit={submit}>
          <label class="field">
            Your action, as JSON
            <input name="action" placeholder='{"type": "…"}' autocomplete="off" required />
          </label>
          <button class="button primary">Send action</button>
          <Refusal>{task.error}</Refusal>
        </form>
      )}
    </div>
  );
}

function readAction(text: string): Action {
  const action = JSON.parse(text);
  if (typeof action?.type !== "string") throw new Error('An action is a JSON object with a "type".');
  return action;
}
