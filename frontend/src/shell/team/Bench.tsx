import { useEffect, useRef, useState } from "preact/hooks";
import { RenameDialog } from "../account/RenameDialog";
import type { Wire } from "../../sdk/wire";
import { useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { isHost } from "../room/company";
import { RowButton } from "../room/RowButton";
import type { RoomContext } from "../room/context";
import { Avatar } from "../../sdk/ui/Avatar";
import { Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { RemoveDialog } from "./RemoveDialog";
import { giveSeat, removeMember } from "./requests";
import { SeatDialog } from "./SeatDialog";
import { allowsSwaps } from "./swaps";
import "./team.css";

const NOTICE_MS = 6_000;

interface Props {
  table: RoomContext;
  team: string;
}

/** The members who wait for a seat, in the order in which they will get one. */
export function Bench({ table, team }: Props) {
  if (table.room.bench.length === 0) return null;
  return (
    <>
      <h3 class="bench-title">On the bench</h3>
      <ul class="player-list" aria-label="On the bench">
        {table.room.bench.map((waiting) => (
          <Waiting key={waiting.member} table={table} team={team} waiting={waiting} />
        ))}
      </ul>
    </>
  );
}

function Waiting({ table, team, waiting: { member, name } }: Props & { waiting: Wire["Benched"] }) {
  const [dialog, setDialog] = useState<"rename" | "seat" | "remove" | null>(null);
  const { room, nameOf } = table;
  const isMe = member === room.member;
  const isHere = table.onBench.includes(member);
  const close = () => setDialog(null);
  const instead = room.state.seats.toReversed().map((seat) => ({
    seat,
    label: seat === room.seat ? "Instead of me (I stop being the host)" : `Instead of ${nameOf(seat)}`,
  }));

  return (
    <li class="player" data-here={String(isHere)}>
      <Avatar seat={null} name={name} />
      <span class="player-name">
        <bdi>{name}</bdi>
        <small class="muted">{[isMe && "you", isHere ? "here" : "away"].filter(Boolean).join(" · ")}</small>
      </span>
      {isMe && <RowButton glyph="pencil" label="Change your name" onClick={() => setDialog("rename")} />}
      {isHost(room) && allowsSwaps(room) && (
        <RowButton glyph="plus" label={`Give ${isolated(name)} a seat`} onClick={() => setDialog("seat")} />
      )}
      {isHost(room) && (
        <RowButton glyph="close" label={`Remove ${isolated(name)}`} onClick={() => setDialog("remove")} />
      )}
      {dialog === "rename" && <RenameDialog onClose={close} />}
      {dialog === "seat" && (
        <SeatDialog
          title={`A seat for ${isolated(name)}`}
          confirm="Seat them"
          choices={instead}
          submit={(seat) => giveSeat(team, member, seat)}
          onClose={close}
        >
          Whoever gets up goes to the bench. If a place is free, they can take it themselves.
        </SeatDialog>
      )}
      {dialog === "remove" && (
        <RemoveDialog name={isolated(name)} remove={() => removeMember(team, member)} onClose={close} />
      )}
    </li>
  );
}

/** On a phone the list of players is below the board, where nobody would notice a friend who is waiting. */
export function Arrivals({ table: { room } }: { table: RoomContext }) {
  const [news, setNews] = useState<string | null>(null);
  const known = useRef(room.bench);
  useEffect(() => {
    const isNew = ({ member }: Wire["Benched"]) =>
      member !== room.member && !known.current.some((each) => each.member === member);
    const arrived = room.bench.findLast(isNew);
    known.current = room.bench;
    if (arrived) setNews(arrived.name);
  }, [room.bench]);
  useEffect(() => {
    const timer = setTimeout(() => setNews(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [news]);

  if (news === null || room.past) return null;
  return (
    <p class="alert info toast" role="alert">
      <span>
        <bdi>{news}</bdi> is on the bench, and waiting for a seat.
      </span>
    </p>
  );
}

/** For the host: somebody on the bench says that a seat is theirs, from another browser. */
export function Claims({ table: { room, nameOf }, team }: Props) {
  const task = useTask();
  const [refused, setRefused] = useState<string[]>([]);
  const keyOf = ({ member, claims }: Wire["Benched"]) => `${member} ${claims}`;
  const asker = room.bench.find(
    (each) => room.state.seats.includes(each.claims ?? -1) && !refused.includes(keyOf(each)),
  );
  if (!asker || !isHost(room) || room.state.status !== "playing") return null;
  return (
    <div class="alert info bench-notice">
      <p role="alert">
        <bdi>{asker.name}</bdi> has come from another browser, and asks for the seat of{" "}
        <b>{nameOf(asker.claims!)}</b>.
      </p>
      <div class="row">
        <TaskButton
          class="button moss small"
          task={task}
          work={() => giveSeat(team, asker.member, asker.claims)}
        >
          Hand it over
        </TaskButton>
        <button
          type="button"
          class="button quiet small"
          onClick={() => setRefused([...refused, keyOf(asker)])}
        >
          Not now
        </button>
      </div>
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
