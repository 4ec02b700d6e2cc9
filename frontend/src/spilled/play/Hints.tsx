import lightBulb from "icon:light-bulb";
import { Dialog, Refusal } from "../../sdk";
import type { PuzzleProps } from "../types";
import { hintInWords } from "../words/journal";
import type { Actions } from "./useActions";

const QUESTIONS = ["Can we still win?", "Which critter?", "Which move?"];

interface Props {
  table: PuzzleProps;
  actions: Actions;
}

export function HintDialog({ table, actions, onClose }: Props & { onClose(): void }) {
  const given = table.state.hint?.level ?? 0;

  async function ask(level: number) {
    if (await actions.send({ type: "hint", level })) onClose();
  }

  return (
    <Dialog title="Ask for a hint" onClose={onClose}>
      <p class="muted">
        Each step gives more away. Everyone sees the answer, and{" "}
        {table.gathered ? "a win scores less for it" : "the result counts it"}.
      </p>
      {QUESTIONS.map((question, index) => (
        <button
          key={question}
          type="button"
          class="button"
          disabled={index < given}
          aria-disabled={actions.busy}
          onClick={() => ask(index + 1)}
        >
          {question}
        </button>
      ))}
      <Refusal>{actions.refusal}</Refusal>
    </Dialog>
  );
}

/** The hint given for this board, with the way on from it. */
export function HintNote({ table: { state, seat, live }, actions }: Props) {
  if (!state.hint) return null;
  const { level, answer } = state.hint;
  const critter = answer.critter == null ? null : state.queue[answer.critter];
  const seated = live && seat !== null;
  const next = seated && answer.winnable && state.moves.length > 1 && QUESTIONS[level];
  const day = seated && state.rewinders.includes(seat) && answer.rewind_to;
  return (
    <div class="sp-note alert info">
      <img src={lightBulb} alt="Hint:" />
      <p>{hintInWords(state, answer, critter)}</p>
      {next && (
        <button
          type="button"
          class="button small"
          onClick={() => actions.send({ type: "hint", level: level + 1 })}
        >
          {next}
        </button>
      )}
      {day && (
        <button type="button" class="button small" onClick={() => actions.send({ type: "rewind", day })}>
          Rewind to day {day}
        </button>
      )}
    </div>
  );
}
