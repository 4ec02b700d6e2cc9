import type { Wire } from "../../sdk/wire";
import { type Loaded, useTask } from "../../sdk/lib/async";
import { useOffers } from "../../shell/options/offers";
import { Glyph } from "../../sdk/ui/Glyph";
import { Loading, Refusal } from "../../sdk/ui/states";
import { ask, startRound } from "../lib/requests";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering, Now, Plan } from "../types";
import { type Draft, planOf } from "./draft";
import { PlanFields } from "./PlanFields";
import { Playlist, type Programme } from "./Playlist";
import { SeatingDialog } from "./SeatingDialog";

interface Props {
  gathering: Gathering;
  now: Now;
  desk: Loaded<Wire["HostDesk"]>;
  draft: Draft;
}

/** The playlist, and the form that starts a round or adds one to it. */
export function NextRound({ gathering, now, desk, draft }: Props) {
  const offers = useOffers();
  const task = useTask();
  if (!offers?.[0] || !desk.data) return desk.error ? <Refusal>{desk.error.message}</Refusal> : <Loading />;

  const { status, round, players } = gathering;
  const plan = draft.plan ?? planOf(offers[0], null);
  const programme = desk.data.playlist as Programme;
  const groups = desk.data.seating.tables;
  const queued = programme.rounds.length > 0;
  const between = status === "waiting";
  const ready = players > 0 && !task.busy;
  const start = (chosen?: Plan) => ready && task.run(() => startRound(gathering, chosen));
  const save = (change: Partial<Programme>) =>
    task.run(async () =>
      desk.set(await ask<Wire["HostDesk"]>(gathering, "playlist", { ...programme, ...change })),
    );

  async function seat(tables: number[][]) {
    desk.set(await ask<Wire["HostDesk"]>(gathering, "seating", { tables }));
    draft.set({ ...plan, seating: "kept" });
  }

  return (
    <>
      {queued && (
        <Playlist gathering={gathering} now={now} offers={offers} programme={programme} onChange={save}>
          {between && (
            <button type="button" class="button primary large" aria-disabled={!ready} onClick={() => start()}>
              <Glyph name="play" /> Start round {round + 1}
            </button>
          )}
        </Playlist>
      )}
      <section class="panel stack" aria-labelledby="plan-title">
        <h2 id="plan-title">
          {queued ? "Add a round" : round === 0 ? "Choose a game" : `Choose round ${round + 1}`}
        </h2>
        <PlanFields offers={offers} plan={plan} gathering={gathering} onChange={draft.set}>
          {players > 1 && (
            <DialogButton class="" label="Arrange…">
              {(close) => (
                <SeatingDialog
                  gathering={gathering}
                  groups={groups}
                  size={plan.table_size}
                  save={seat}
                  onClose={close}
                />
              )}
            </DialogButton>
          )}
        </PlanFields>
        <div class="row">
          {between && (
            <button
              type="button"
              class={queued ? "button" : "button primary large"}
              aria-disabled={!ready}
              onClick={() => start(plan)}
            >
              <Glyph name="play" /> {queued ? "Play this first" : `Start round ${round + 1}`}
            </button>
          )}
          <button
            type="button"
            class="button"
            aria-disabled={task.busy}
            onClick={() => save({ rounds: [...programme.rounds, plan] })}
          >
            <Glyph name="plus" /> Add to the playlist
          </button>
          {players === 0 && <span class="muted small">You can start once somebody has joined.</span>}
        </div>
      </section>
      {task.error && (
        <div class="ga-sticky">
          <Refusal>{task.error}</Refusal>
        </div>
      )}
    </>
  );
}
