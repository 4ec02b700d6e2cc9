import { useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import type { RoomContext } from "../room/context";
import { Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { useFreePlace } from "./freePlace";
import { claimSeat, giveSeat } from "./requests";
import { SeatDialog } from "./SeatDialog";
import { allowsSwaps } from "./swaps";
import "./team.css";

interface Props {
  table: RoomContext;
  team: string;
  member: number;
}

/** Tells a member with no seat where they stand, and offers the ways to get one. */
export function OnTheBench({ table: { room, nameOf, isBot, absent }, team, member }: Props) {
  const task = useTask();
  const [dialog, setDialog] = useState<"claim" | "take" | null>(null);
  const free = useFreePlace(room);
  const { seats, host, status } = room.state;
  const ahead = room.bench.findIndex((each) => each.member === member);
  const claimed = room.bench[ahead]?.claims ?? null;

  if (status !== "playing") {
    return (
      <p class="alert info" role="status">
        <b>You are in the team.</b> This game ended without you, and you are {turn(ahead)} for the next.
      </p>
    );
  }

  const isGone = (seat: number | null) => seat === null || isBot(seat) || absent.includes(seat);
  const deserted = allowsSwaps(room) && room.invite && isGone(host) ? seats.filter(isGone) : [];
  const people = seats.filter((seat) => !isBot(seat)).toReversed();
  const choicesOf = (some: number[]) => some.map((seat) => ({ seat, label: nameOf(seat) }));
  const close = () => setDialog(null);

  return (
    <div class="alert info bench-notice">
      <p role="status">
        <b>You are on the bench.</b>{" "}
        {claimed !== null
          ? `You have asked the host for the seat of ${nameOf(claimed)}.`
          : `You can watch, and you are ${turn(ahead)} for the next game.`}
      </p>
      <div class="row">
        {free && (
          <TaskButton class="button moss small" task={task} work={() => giveSeat(team, member)}>
            Take the free place
          </TaskButton>
        )}
        {!free && deserted.length > 0 && (
          <button type="button" class="button moss small" onClick={() => setDialog("take")}>
            Take an idle seat…
          </button>
        )}
        {claimed !== null ? (
          <button type="button" class="text-button" onClick={() => task.run(() => claimSeat(team, null))}>
            Never mind
          </button>
        ) : (
          people.length > 0 && (
            <button type="button" class="text-button" onClick={() => setDialog("claim")}>
              One of these seats is mine
            </button>
          )
        )}
      </div>
      <Refusal>{task.error}</Refusal>
      {dialog === "claim" && (
        <SeatDialog
          title="Ask for your seat"
          confirm="Ask the host"
          choices={choicesOf(people)}
          submit={(seat) => claimSeat(team, seat)}
          onClose={close}
        >
          If you sat down in another browser, the host can hand that seat to you here. Which is yours?
        </SeatDialog>
      )}
      {dialog === "take" && (
        <SeatDialog
          title="Take an idle seat"
          confirm="Sit down"
          choices={choicesOf(deserted)}
          submit={(seat) => giveSeat(team, member, seat)}
          onClose={close}
        >
          No host is here to ask. You can sit down instead of a bot, or of somebody who is away.
        </SeatDialog>
      )}
    </div>
  );
}

const turn = (ahead: number) => (ahead > 0 ? `number ${ahead + 1} in line` : "first in line");
