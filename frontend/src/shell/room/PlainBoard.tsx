// What a game gets when it has rules on the server but no front end yet.
import type { BoardProps, GameBoard } from "../game";
import type { View } from "../../sdk/contract";
import { useTask } from "../../sdk/lib/async";
import { Refusal } from "../../sdk/ui/states";

function Board({ state, seat, act, playAgain }: BoardProps<View>) {
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("action"));
    void task.run(async () => {
      const outcome = await act(readAction(text));
      if (!outcome.ok) throw new Error(outcome.detail);
    });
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

function readAction(text: string): { type: string } {
  const action = JSON.parse(text);
  if (typeof action?.type !== "string") throw new Error('An action is a JSON object with a "type".');
  return action;
}

export const plainBoard: GameBoard = { Board, describe: () => null, duration: () => 800 };
