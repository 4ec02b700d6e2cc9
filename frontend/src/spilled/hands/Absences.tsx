import { useState } from "preact/hooks";
import { accepted, Dialog, Refusal, TaskButton, useCountdown, useTask } from "../../sdk";
import type { Actions } from "../play/useActions";
import type { HandsProps } from "../types";
import { freePlaces, todaysHand } from "./holders";

// Nobody should feel hurried while they think, so the clock appears only near its end.
const CLOCK_FROM = 20;

interface Props {
  table: HandsProps;
  actions: Actions;
}

/** What a player can do about someone who is away or has left. */
export function Absences({ table, actions }: Props) {
  const { state, seat, addBot, invite } = table;
  const [deciding, setDeciding] = useState(false);
  const seating = useTask();
  const secondsLeft = useCountdown(state.awaiting?.takeover_at ?? null, table.now);
  const holder = todaysHand(state).seat;
  const mine = holder === seat;
  const stalled = !mine && secondsLeft === 0;
  const vacant = freePlaces(state) > 0;
  const ticking = secondsLeft !== null && secondsLeft > 0 && secondsLeft <= CLOCK_FROM;

  return (
    <>
      {vacant && addBot && (
        <TaskButton class="button moss small" task={seating} work={() => accepted(addBot())}>
          Seat a bot
        </TaskButton>
      )}
      {stalled && !(holder === null && addBot) && (
        <button
          type="button"
          class="button moss small"
          aria-disabled={actions.busy}
          onClick={() => actions.send({ type: "stand_in" })}
        >
          Let a bot play this day
        </button>
      )}
      {vacant && invite && !mine && (
        <button type="button" class="button small" onClick={invite}>
          Invite
        </button>
      )}
      {stalled && seat === state.host && !table.gathered && (
        <button type="button" class="button small" onClick={() => setDeciding(true)}>
          {holder === null ? "End the game…" : "Gone for good?"}
        </button>
      )}
      {ticking && (!mine || hasCompany(table)) && (
        <p class="sp-clock" role="timer">
          In {secondsLeft} s {mine ? "the others" : "you"} may let a bot play this day.
        </p>
      )}
      <Refusal>{seating.error}</Refusal>
      {deciding && stalled && (
        <GoneDialog table={table} actions={actions} gone={holder} onClose={() => setDeciding(false)} />
      )}
    </>
  );
}

/** Bots never call a stand-in. */
const hasCompany = ({ state, seat, isBot }: HandsProps) =>
  state.seats.some((one) => one !== seat && !isBot(one));

function GoneDialog({ table, actions, gone, onClose }: Props & { gone: number | null; onClose(): void }) {
  const { act, addBot, nameOf } = table;
  const task = useTask();

  async function replace() {
    await accepted(act({ type: "remove", seat: gone }));
    if (addBot) await accepted(addBot());
    onClose();
  }

  return (
    <Dialog title={gone === null ? "End the game?" : `Has ${nameOf(gone)} gone?`} onClose={onClose}>
      {gone !== null && (
        <>
          <p>
            A bot can take over their hand. They lose their seat, and need a new invitation to play again.
          </p>
          <div class="row">
            <TaskButton class="button moss" task={task} work={replace}>
              Give their hand to a bot
            </TaskButton>
          </div>
        </>
      )}
      <p>If you end the game, it is neither won nor lost, and all the cards are turned over.</p>
      <div class="row">
        <button type="button" class="button" onClick={() => actions.send({ type: "close" }).then(onClose)}>
          End it
        </button>
        <button type="button" class="button quiet" onClick={onClose}>
          Keep playing
        </button>
      </div>
      <Refusal>{task.error}</Refusal>
    </Dialog>
  );
}
