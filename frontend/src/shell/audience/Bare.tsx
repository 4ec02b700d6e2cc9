// A game with nothing of the site round it. No other page is reachable from here, as another site may frame it.
import { useEffect, useRef, useState } from "preact/hooks";
import logo from "../../sdk/ui/logo.svg";
import { apiUrl } from "../../sdk/lib/api";
import { roomTitle } from "../lib/catalogue";
import { useMedia } from "../../sdk/lib/media";
import { useTitle } from "../../sdk/lib/navigation";
import { replayPath, roomPath } from "../../sdk/lib/rooms";
import { siteName } from "../../sdk/lib/site";
import { keepsSecrets, useConnection } from "../live/connection";
import { useHistory } from "../live/history";
import { Viewer } from "../replay/Viewer";
import { linkedView } from "../replay/views";
import { Connected } from "../room/Connected";
import { LinkNotice } from "../room/LinkNotice";
import { ONLOOKER } from "../room/onlooker";
import { BoardAside } from "../boards/BoardAside";
import { Stage } from "../boards/Stage";
import type { RoomContext } from "../room/context";
import { Avatar } from "../../sdk/ui/Avatar";
import { Failure, Loading } from "../../sdk/ui/states";
import { Ballot, hasCrowd } from "./Ballot";
import { embedPath, streamPath } from "./links";
import { Cheers } from "./Reactions";
import { LocalLinks } from "../room/LocalLinks";
import { useShrinkToFit } from "./useShrinkToFit";
import "../room/room.css";
import "./audience.css";
import "./bare.css";

/** Long enough to see how a game ended. */
const LINGER_MS = 5_000;
/** Somebody who opens a stream's link on a phone cannot scan its code, and needs a link to vote by. */
const HANDHELD = "(pointer: coarse), (width < 30rem)";

export default function Bare({ path }: { path: string }) {
  const [, kind, first, replay] = path.split("/");
  const [id, follow] = useState(first!);
  const [live, connection] = useConnection(id, { watching: true });
  const streaming = kind !== "embed";
  const handheld = useMedia(HANDHELD);
  const unattended = streaming && !handheld;

  // A stream stays with the team, even when it is opened at a room that they have left behind.
  const next = streaming && live.room?.next_room;
  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(() => {
      history.replaceState(null, "", streamPath(next) + location.search);
      follow(next);
    }, LINGER_MS);
    return () => clearTimeout(timer);
  }, [next]);

  return (
    <main class="bare" data-unattended={unattended || undefined} onClickCapture={leaveTheFrame}>
      <Connected key={id} live={live} connection={connection}>
        {(table) =>
          replay === "replay" ? (
            <Replay table={table} />
          ) : (
            <Live table={table} streaming={streaming} unattended={unattended} />
          )
        }
      </Connected>
    </main>
  );
}

function leaveTheFrame({ target }: MouseEvent): void {
  const link = (target as Element).closest("a");
  if (link && !link.pathname.startsWith("/embed/")) link.target = "_blank";
}

interface LiveProps {
  table: RoomContext;
  streaming: boolean;
  /** Shown to people who cannot press or scroll it, as in OBS. */
  unattended: boolean;
}

function Live({ table, streaming, unattended }: LiveProps) {
  const { room, link, board, nameOf, connection } = table;
  const { status, seats } = room.state;
  const expected = (status === "playing" && board.expected(room.state)) || [];
  useTitle(roomTitle(room));
  const content = useRef<HTMLDivElement>(null);
  useShrinkToFit(content, unattended);
  return (
    <div ref={content} class="room" data-link={link} data-seq={room.seq}>
      <div class="room-main">
        <div class="room-head">
          <h1 class="sr-only">{roomTitle(room)}</h1>
          <ul class="line-up" aria-label="Players">
            {seats.map((seat) => (
              <li key={seat} data-to-move={expected.includes(seat) || undefined}>
                <Avatar seat={seat} name={nameOf(seat)} /> <bdi>{nameOf(seat)}</bdi>
                {expected.includes(seat) && <span class="sr-only">, to move</span>}
              </li>
            ))}
          </ul>
          {!streaming && status !== "playing" && <a href={embedPath(room.id, true)}>Replay</a>}
          {!unattended && <Source path={roomPath(room.id)} label={hasCrowd(room) ? "Vote" : "Watch"} />}
        </div>
        <LinkNotice link={link} />
        <Stage
          {...ONLOOKER}
          board={board}
          room={null}
          seq={room.seq}
          state={room.state}
          steps={table.steps}
          eyes="spectator"
          live
          isBot={table.isBot}
          nameOf={nameOf}
          here={table.here}
          now={connection.now}
        />
      </div>
      <div class="room-side">
        <Ballot table={table} mayVote={false} />
        {unattended && hasCrowd(room) && (
          <p class="panel scan">
            <img src={apiUrl(`rooms/${room.id}/watch.svg`)} alt="QR code of the watch link" />
            <b>Scan to vote</b>
          </p>
        )}
        {unattended && hasCrowd(room) && <LocalLinks />}
        <BoardAside table={table} part="commentary" class="panel commentary" unattended={streaming} />
      </div>
      {new URLSearchParams(location.search).get("reactions") !== "off" && <Cheers connection={connection} />}
    </div>
  );
}

function Replay({ table: { room, board, connection } }: { table: RoomContext }) {
  // Keep the first choice of view, or the replay would lose its position when the game ends.
  const [eyes] = useState(keepsSecrets(room) ? ("spectator" as const) : ("all" as const));
  const { steps, error } = useHistory(connection, eyes);
  useTitle(`Replay of ${roomTitle(room)}`);
  if (steps.length === 0)
    return error ? (
      <Failure error={error} retry={() => location.reload()} />
    ) : (
      <Loading>Reading the log…</Loading>
    );
  return (
    <Viewer
      compact
      title={roomTitle(room)}
      room={null}
      board={board}
      steps={steps}
      eyes={eyes}
      players={room.players}
      start={linkedView(location.search, []).at}
      action={<Source path={replayPath(room.id)} label="Open" />}
    />
  );
}

function Source({ path, label }: { path: string; label: string }) {
  return (
    <a class="button small source" href={path} target="_blank">
      <img src={logo} alt="" /> {label} on {siteName}
    </a>
  );
}
