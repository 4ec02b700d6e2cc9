import { Dialog, Refusal } from "../../sdk";
import type { PuzzleProps } from "../types";
import { areaName } from "../words/names";
import type { Actions } from "./useActions";

interface Props {
  table: PuzzleProps;
  actions: Actions;
  onClose(): void;
}

export function RewindDialog({ table: { state, gathered, seat, nameOf }, actions, onClose }: Props) {
  const allowed = seat !== null && state.rewinders.includes(seat);

  async function rewind(day: number) {
    if (await actions.send({ type: "rewind", day })) onClose();
  }
  const cost = gathered
    ? "A win scores less for each rewind, and there is none once the game is over."
    : "The result counts each rewind, and the replay keeps every attempt.";
  const host = nameOf(state.host ?? 0);
  const refusal = gathered
    ? `That is up to ${host}.`
    : `That is up to the host, ${host}. After a loss, anyone may rewind.`;

  return (
    <Dialog title="Rewind" onClose={onClose}>
      <p class="muted">{allowed ? `Go back to the morning of a day. ${cost}` : refusal}</p>
      {state.line.map(
        (move, index) =>
          index + 1 >= state.first_day && (
            <button
              key={index}
              type="button"
              class="button sp-day"
              disabled={!allowed}
              onClick={() => rewind(index + 1)}
            >
              {index + 1 === state.first_day
                ? `Retry from day ${state.first_day}`
                : `Rewind to day ${index + 1}`}{" "}
              <span class="muted small">
                {move === "wait" ? "waited" : areaName(state, move[1])}, gathered {state.daily_hauls[index]}
              </span>
            </button>
          ),
      )}
      <Refusal>{actions.refusal}</Refusal>
    </Dialog>
  );
}
