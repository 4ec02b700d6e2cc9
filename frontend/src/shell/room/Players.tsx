import { useState } from "preact/hooks";
import { RenameDialog } from "../account/RenameDialog";
import { Avatar } from "../ui/Avatar";
import { FormDialog } from "../ui/FormDialog";
import { Glyph } from "../ui/Glyph";
import type { Table } from "./table";

export function Players({ table }: { table: Table }) {
  const { seats } = table.room.state;
  return (
    <section class="panel players" aria-labelledby="players-title">
      <div class="panel-head">
        <h2 id="players-title">Players</h2>
        <span class="watching muted small">
          <Glyph name="eye" /> {table.spectators} watching
        </span>
      </div>
      {seats.length === 0 && <p class="muted small">Everyone has left.</p>}
      <ul class="player-list">
        {seats.map((seat) => (
          <Player key={seat} seat={seat} table={table} />
        ))}
      </ul>
    </section>
  );
}

function Player({ seat, table }: { seat: number; table: Table }) {
  const [dialog, setDialog] = useState<"rename" | "remove" | null>(null);
  const { room, board, here, nameOf, connection } = table;
  const name = nameOf(seat);
  const isMe = seat === room.seat;
  const isHere = here.includes(seat);
  const toMove = room.state.status === "playing" && board.expected?.(room.state).includes(seat);
  const notes = [isMe && "you", seat === room.state.host && "host", isHere ? "here" : "away"];
  const close = () => setDialog(null);

  async function remove() {
    const outcome = await connection.act({ type: "remove", seat });
    if (!outcome.ok) throw new Error(outcome.detail);
  }

  return (
    <li class="player" data-here={String(isHere)}>
      <Avatar seat={seat} name={name} />
      <span class="player-name">
        <bdi>{name}</bdi>
        <small class="muted">{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {toMove && <span class="tag">{isMe ? "Your move" : "To move"}</span>}
      {isMe && <RowButton glyph="pencil" label="Change your name" onClick={() => setDialog("rename")} />}
      {!isMe && room.seat === room.state.host && (
        <RowButton glyph="close" label={`Remove ${name}`} onClick={() => setDialog("remove")} />
      )}
      {dialog === "rename" && <RenameDialog onClose={close} />}
      {dialog === "remove" && (
        <FormDialog title={`Remove ${name}?`} confirm="Remove" submit={remove} onClose={close}>
          <p>They lose their seat, and the invite link is renewed so that they cannot come back with it.</p>
        </FormDialog>
      )}
    </li>
  );
}

function RowButton({ glyph, label, onClick }: { glyph: "pencil" | "close"; label: string; onClick(): void }) {
  return (
    <button type="button" class="button quiet round small" aria-label={label} title={label} onClick={onClick}>
      <Glyph name={glyph} />
    </button>
  );
}
