import { useState } from "preact/hooks";
import { Dialog, Refusal, useTask } from "../../shell";
import type { Actions } from "../play/useActions";
import { useCountdown } from "../play/useCountdown";
import type { HandsTable } from "../types";
import { freePlaces, ownHand, todaysHand } from "./holders";

// Nobody should feel hurried while they think, so the clock appears only near its end.
const CLOCK_FROM = 20;

/** What a player can do about someone who is away or has left, themselves included. */
export function Absences({ table, actions }: { table: HandsTable; actions: Actions }) {
  const { state, seat, addBot, invite } = table;
  const [ending, setEnding] = useState(false);
  const seating = useTask();
  const secondsLeft = useCountdown(state.awaiting?.takeover_at ?? null, table.now);
  const mine = todaysHand(state).seat === seat;
  const stalled = !mine && secondsLeft === 0;
  const vacant = freePlaces(state) > 0;

  return (
    <>
      {ownHand(state)?.away && (
        <button type="button" class="button primary small" onClick={() => actions.send({ type: "back" })}>
          I’m back
        </button>
      )}
      {vacant && addBot && (
        <button
          type="button"
          class="button moss small"
          aria-disabled={seating.busy}
          onClick={() => seating.run(addBot)}
        >
          Seat a bot
        </button>
      )}
      {stalled && !(todaysHand(state).seat === null && addBot) && (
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
      {stalled && seat === state.host && (
        <button type="button" class="button quiet small" onClick={() => setEnding(true)}>
          End the game…
        </button>
      )}
      {secondsLeft !== null &&
        secondsLeft > 0 &&
        secondsLeft <= CLOCK_FROM &&
        !(mine && !hasCompany(table)) && (
          <p class="sp-clock" role="timer">
            {mine ? "The others may call a stand-in" : "A bot may stand in"} in {secondsLeft} s.
          </p>
        )}
      <Refusal>{seating.error}</Refusal>
      {ending && <EndDialog actions={actions} onClose={() => setEnding(false)} />}
    </>
  );
}

/** Bots never call a stand-in. */
const hasCompany = ({ state, seat, isBot }: HandsTable) =>
  state.seats.some((one) => one !== seat && !isBot(one));

function EndDialog({ actions, onClose }: { actions: Actions; onClose(): void }) {
  return (
    <Dialog title="End the game?" onClose={onClose}>
      <p>It ends for everyone, neither won nor lost, and all the cards are turned over.</p>
      <div class="row">
        <button
          type="button"
          class="button primary"
          onClick={() => actions.send({ type: "close" }).then(onClose)}
        >
          End it
        </button>
        <button type="button" class="button quiet" onClick={onClose}>
          Keep playing
        </button>
      </div>
    </Dialog>
  );
}
