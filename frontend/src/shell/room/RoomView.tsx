import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Wire } from "../game";
import { api } from "../lib/api";
import { useTask } from "../lib/async";
import { titleOf } from "../lib/catalogue";
import { navigate } from "../lib/navigation";
import { replayPath, roomPath } from "../lib/rooms";
import { capitalised } from "../lib/words";
import { CopyButton } from "../ui/CopyButton";
import { Glyph } from "../ui/Glyph";
import { Refusal } from "../ui/states";
import { Chat } from "./Chat";
import { InviteDialog } from "./InviteDialog";
import { Journal } from "./Journal";
import { LinkNotice } from "./LinkNotice";
import { Players } from "./Players";
import { RoomLinks } from "./RoomLinks";
import { Stage } from "./Stage";
import type { Table } from "./table";
import "./room.css";
import "./side.css";

/** A live room. `children` are notices, shown above the board. */
export function RoomView({ table, children }: { table: Table; children?: ComponentChildren }) {
  const { room, link, connection } = table;
  const seated = room.seat !== null;

  const rematch = useTask();
  const playAgain = () =>
    rematch.run(async () =>
      navigate(roomPath((await api.post<Wire["Room"]>(`rooms/${room.id}/rematch`)).id)),
    );

  return (
    <div class="room" data-link={link} data-seated={String(seated)} data-seq={room.seq}>
      <div class="room-main">
        <RoomHead table={table} />
        <LinkNotice link={link} />
        {children}
        <Refusal>{rematch.error}</Refusal>
        <Stage
          board={table.board}
          room={room.id}
          seq={room.seq}
          state={room.state}
          steps={table.steps}
          seat={room.seat}
          live
          nameOf={table.nameOf}
          here={table.here}
          now={connection.now}
          act={connection.act}
          playAgain={seated ? playAgain : null}
        />
      </div>
      <div class="room-side">
        <Players table={table} />
        <Journal table={table} />
        {seated && room.players.length > 1 && <Chat table={table} />}
        <RoomLinks table={table} />
      </div>
    </div>
  );
}

function RoomHead({ table: { room } }: { table: Table }) {
  const [inviting, setInviting] = useState(false);
  return (
    <div class="room-head">
      <h1>{titleOf(room.game)}</h1>
      {room.seat === null && <span class="tag info">Watching</span>}
      <span class="room-notes">
        <span class="tag good">{capitalised(room.visibility)}</span>
        {room.parent && (
          <a class="small" href={replayPath(room.parent.room, room.parent.seq)}>
            Forked from another game
          </a>
        )}
      </span>
      {room.invite ? (
        <button type="button" class="button moss small" onClick={() => setInviting(true)}>
          <Glyph name="plus" /> Invite players
        </button>
      ) : (
        <CopyButton class="button small share" text={location.origin + roomPath(room.id)}>
          Watch link
        </CopyButton>
      )}
      {inviting && room.invite && <InviteDialog room={room} onClose={() => setInviting(false)} />}
    </div>
  );
}
