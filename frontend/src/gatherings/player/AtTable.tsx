import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { streamPath } from "../../shell/audience/links";
import { roomTitle } from "../../shell/lib/catalogue";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { gatheringPath, replayPath } from "../../sdk/lib/rooms";
import { counted } from "../../sdk/lib/words";
import { useConnection } from "../../shell/live/connection";
import { Connected } from "../../shell/room/Connected";
import { RoomView } from "../../shell/room/RoomView";
import type { RoomContext } from "../../shell/room/context";
import { useRoomTitle } from "../../shell/room/useRoomTitle";
import { Glyph } from "../../sdk/ui/Glyph";
import { Loading } from "../../sdk/ui/states";
import { LetIn } from "../host/Newcomers";
import { Clock } from "../parts/Clock";
import { TableReplay } from "../parts/TableReplay";
import type { Gathering, Now, Place } from "../types";
import "./player.css";

/** Long enough to watch the last move, and take in how it ended. */
const ENDING_MS = 12_000;
const STOPPED_MS = 2_500;

interface Props {
  room: string;
  place: Place;
  now: Now;
}

const goBack = (id: string) => navigate(gatheringPath(id), { replace: true });

export function AtTable({ room, place, whole, now }: Props & { whole: Gathering | null }) {
  const { id, status, round, latest, you } = place;
  const mine = room === place.room;
  const over = status !== "playing" || (mine && you.table_status !== "playing");
  // Whoever opens a table of a gathering that has ended came to look at it.
  const wasOn = useRef(false);
  wasOn.current ||= status !== "closed";
  // A host's `place` changes with every move of every table, which must not redraw this board.
  const board = useMemo(() => <LiveRoom gathering={id} room={room} />, [room]);

  return (
    <>
      <Bar place={place} now={now} title={mine && latest ? roomTitle(latest) : place.title}>
        {/* The name comes first, since a phone cuts this line short. */}
        <bdi>{you.name}</bdi> ·{" "}
        {mine ? `Round ${round}${latest?.table_size === 1 ? "" : ` · Table ${you.table}`}` : "Watching"}
      </Bar>
      {whole && (
        <div class="row ga-hosting">
          <LetIn gathering={whole} />
          {!mine && (
            <a class="button small" href={streamPath(room)} target="_blank">
              <Glyph name="eye" /> Stream this table
            </a>
          )}
        </div>
      )}
      {over && wasOn.current && <Homeward place={place} mine={mine} />}
      {board}
    </>
  );
}

export function AtReplay({ room, at, place, now }: Props & { at?: number }) {
  useTitle(`Replay · ${place.title}`);
  const replay = useMemo(() => <TableReplay room={room} at={at} />, [room, at]);
  return (
    <div class="ga-replaying">
      <Bar place={place} now={now} title={place.title}>
        Replay
      </Bar>
      {replay}
      {place.status === "closed" && <a href={replayPath(room)}>Audit this game, or download it</a>}
    </div>
  );
}

function Bar({
  place,
  now,
  title,
  children,
}: Omit<Props, "room"> & { title: string; children: ComponentChildren }) {
  return (
    <header class="ga-table-bar">
      <a class="button small" href={gatheringPath(place.id)} aria-label="Back to the gathering">
        <Glyph name="back" /> <span>Gathering</span>
      </a>
      <div>
        <h1 dir="auto">{title}</h1>
        <p class="muted">{children}</p>
      </div>
      <Clock place={place} now={now} />
    </header>
  );
}

/** Leaves a table whose socket is refused, which means that the member was moved or a new round has begun. */
function LiveRoom({ gathering, room }: { gathering: string; room: string }) {
  const [live, connection] = useConnection(room);
  const shut = live.link === "gone";
  useEffect(() => {
    if (shut) goBack(gathering);
  }, [shut]);

  if (shut) return <Loading />;
  return (
    <Connected live={live} connection={connection}>
      {(table) => <Playing table={table} />}
    </Connected>
  );
}

function Playing({ table }: { table: RoomContext }) {
  useRoomTitle(table);
  return <RoomView table={table} />;
}

function Homeward({ place: { id, you }, mine }: { place: Place; mine: boolean }) {
  const [staying, setStaying] = useState(false);
  const stopped = mine && you.table_status === "stopped";
  useEffect(() => {
    if (staying) return;
    const timer = setTimeout(() => goBack(id), stopped ? STOPPED_MS : ENDING_MS);
    return () => clearTimeout(timer);
  }, [staying, stopped]);

  if (staying) return null;
  const scored = mine && !stopped && you.round_points !== null;
  return (
    <div class="alert good toast ga-homeward">
      <span role="alert">{scored ? `${counted(you.round_points!, "point")}!` : "The round is over."}</span>
      <button type="button" class="button moss small" onClick={() => goBack(id)}>
        Standings
      </button>
      {!stopped && (
        <button type="button" class="button quiet small" onClick={() => setStaying(true)}>
          Stay here
        </button>
      )}
    </div>
  );
}
