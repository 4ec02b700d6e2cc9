import { useState } from "preact/hooks";
import { DeviceDialog } from "../../shell/account/DeviceDialog";
import { useTask } from "../../sdk/lib/async";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { gatheringPath } from "../../sdk/lib/rooms";
import { counted } from "../../sdk/lib/words";
import { Avatar } from "../../sdk/ui/Avatar";
import { Confetti } from "../../sdk/ui/Confetti";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Failure, Loading, Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { ask, usePolled } from "../lib/requests";
import { figure, namerOf, ordinal } from "../lib/words";
import { Clock, NextUp } from "../parts/Clock";
import { Code } from "../parts/Code";
import { DialogButton } from "../parts/DialogButton";
import { Report } from "../parts/Report";
import { Standings } from "../parts/Standings";
import { pathToTable, TableCard } from "../parts/TableCard";
import type { Gathering, Now, Place } from "../types";
import { PickName } from "./PickName";
import "./player.css";

const PODIUM = 3;

/** A player's page between games. */
export function Lounge({ place, now }: { place: Place; now: Now }) {
  const { title, status, podium, you } = place;
  useTitle(title);
  const scored = podium.length > 0;
  return (
    <div class="ga-lounge stack" data-status={status}>
      <h1 dir="auto">{title}</h1>
      <section class="panel ga-me" aria-label="You">
        {status === "closed" && you.points > 0 && you.rank! <= PODIUM && <Confetti />}
        <Avatar seat={you.member} name={you.name} />
        <h2 dir="auto">{you.name}</h2>
        {scored && you.rank !== null && <Score place={place} rank={you.rank} />}
        {you.idle && (
          <p class="muted small">You made no move in round {place.round}, so it gave you no points.</p>
        )}
        <Outlook place={place} now={now} />
      </section>
      {you.may_pick && <PickName place={place} />}
      {you.may_take_over && <AbsentHost place={place} />}
      {place.round > 0 && <Others place={place} scored={scored} />}
      {status !== "closed" && <Footing place={place} />}
    </div>
  );
}

function Score({ place: { you, round }, rank }: { place: Place; rank: number }) {
  return (
    <dl class="ga-score">
      <div>
        <dt>Place</dt>
        <dd>{ordinal(rank)}</dd>
      </div>
      <div>
        <dt>Points</dt>
        <dd>{figure(you.points)}</dd>
      </div>
      {round > 1 && you.round_points !== null && (
        <div>
          <dt>Round {round}</dt>
          <dd>+{figure(you.round_points)}</dd>
        </div>
      )}
    </dl>
  );
}

/** What happens next, and anything that the player must do about it. */
function Outlook({ place, now }: { place: Place; now: Now }) {
  const { id, status, round, latest, room, code, players, you } = place;
  if (status === "closed") {
    return (
      <>
        <p role="status">That’s the end. Thanks for playing!</p>
        <a class="button primary" href="/">
          Play a game of your own
        </a>
      </>
    );
  }
  if (!you.plays) {
    return (
      <>
        <p role="status">
          You are not playing. <bdi>{place.host}</bdi> is the host, and can hand over to anyone who joins in.
        </p>
        {code && !place.locked ? (
          <a class="button primary" href={`/join/${code}`}>
            Join in
          </a>
        ) : (
          <p class="muted small">To play, ask the host to {code ? "unlock the door" : "make a new code"}.</p>
        )}
      </>
    );
  }
  if (status === "playing" && room && you.table_status === "playing") {
    return (
      <>
        <p role="status">Round {round} is on, and your table is waiting.</p>
        <Clock place={place} now={now} />
        <a class="button primary large" href={gatheringPath(id, { table: room })}>
          Go to your table
        </a>
      </>
    );
  }
  if (status === "playing" && latest) {
    return (
      <>
        <p role="status">
          {room
            ? "Waiting for the others."
            : you.waiting
              ? `Round ${round} has begun. The host can let you in now, or you will play in the next round.`
              : "You will play in the next round."}{" "}
          {latest.finished} of {counted(latest.tables, "table")} finished.
        </p>
        <Clock place={place} now={now} />
      </>
    );
  }
  if (place.next_at !== null) return <NextUp place={place} now={now} />;
  return (
    <>
      <p role="status">
        {round === 0 ? <b>You’re in!</b> : `Round ${round} is over.`} Keep this page open: it will take you to
        your {round > 0 && "next "}table.
      </p>
      <p class="ga-waiting muted small">
        <span class="pulse" /> {counted(players, "player")} waiting for the host
      </p>
    </>
  );
}

function AbsentHost({ place }: { place: Place }) {
  const task = useTask();
  return (
    <div class="alert info stack">
      <p role="status">
        The host, <bdi>{place.host}</bdi>, has been gone for a while.
      </p>
      <TaskButton class="button moss" task={task} work={() => ask(place, "take-host")}>
        Take over as host
      </TaskButton>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}

/** The whole gathering is fetched only for those who ask, as there may be 200 phones. */
function Others({ place, scored }: { place: Place; scored: boolean }) {
  const { id, status, round, podium, you } = place;
  const [open, setOpen] = useState<"standings" | "tables" | null>(null);
  const whole = usePolled<Gathering>(open && `gatherings/${id}`, `${round} ${status}`);
  const toggle = (which: typeof open, label: string) => (
    <button
      type="button"
      class="button"
      aria-expanded={open === which}
      onClick={() => setOpen(open === which ? null : which)}
    >
      {label}
    </button>
  );

  return (
    <>
      {scored && (
        <section class="panel stack" aria-labelledby="leaders-title">
          <h2 id="leaders-title">{status === "closed" ? "Final standings" : "Standings"}</h2>
          <Standings
            standings={(open === "standings" && whole.data?.standings) || podium}
            mine={you.member}
          />
          {open !== "standings" && place.podium_left_out > 0 && (
            <p class="muted small">and {place.podium_left_out} more in the top three</p>
          )}
          {(place.ranked > podium.length || open === "standings") &&
            toggle("standings", open === "standings" ? "Show only the top" : "Show everyone")}
        </section>
      )}
      {you.may_watch && toggle("tables", status === "playing" ? "Watch the other tables" : "Replay a table")}
      {open &&
        !whole.data &&
        (whole.error ? <Failure error={whole.error} retry={whole.reload} /> : <Loading />)}
      {open === "tables" && you.may_watch && whole.data && <Tables gathering={whole.data} />}
    </>
  );
}

function Tables({ gathering }: { gathering: Gathering }) {
  const nameOf = namerOf(gathering);
  return (
    <ul class="ga-tables" aria-label="Tables">
      {gathering.tables.map((table) => (
        <TableCard key={table.room} table={table} nameOf={nameOf} href={pathToTable(gathering.id, table)} />
      ))}
    </ul>
  );
}

function Footing({ place }: { place: Place }) {
  const leave = () => ask(place, "leave").then(() => navigate("/"));
  return (
    <div class="ga-footing">
      {place.code && !place.locked && (
        <p class="muted small">
          Others can join with <Code code={place.code} />
        </p>
      )}
      <DialogButton class="quiet small" label="Use another device">
        {(close) => <DeviceDialog onClose={close} />}
      </DialogButton>
      {place.you.may_rename && (
        <DialogButton class="quiet small" label="Change my name">
          {(close) => (
            <FormDialog
              title="Change my name"
              confirm="Change it"
              submit={(field) => ask(place, "name", { name: field("name") })}
              onClose={close}
            >
              <label class="field">
                Your name in this gathering
                <input name="name" dir="auto" required autocomplete="nickname" />
              </label>
            </FormDialog>
          )}
        </DialogButton>
      )}
      <Report place={place} />
      {place.you.plays && (
        <DialogButton class="quiet small danger" label="Leave">
          {(close) => (
            <FormDialog
              title="Leave the gathering?"
              confirm="Leave"
              cancel="Stay"
              submit={leave}
              onClose={close}
            >
              <p>You keep your points, and the code lets you back in while the door is open.</p>
            </FormDialog>
          )}
        </DialogButton>
      )}
    </div>
  );
}
