// The board of a game that has rules but no board of its own yet.
import type { Action } from "../../sdk/contract";
import { useTask } from "../../sdk/lib/async";
import { accepted } from "../../sdk/lib/outcome";
import { mountableBoard, type BoardProps } from "../../sdk/preact";
import { Refusal } from "../../sdk/ui/states";

export const mount = mountableBoard(Board);
export const pageStyles = true;
export const showsRefusals = true;

function Board({ state, seat, act, playAgain }: BoardProps) {
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("action"));
    void task.run(async () => accepted(act(readAction(text))));
  }

  return (
    <div class="panel stack">
      <h2>This game has no pictures yet</h2>
      <pre class="json">{JSON.stringify(state, null, 2)}</pre>
      {playAgain && state.status !== "playing" && (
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
