import { useState } from "preact/hooks";
import { RenameDialog } from "../account/RenameDialog";
import { useTask } from "../../sdk/lib/async";
import { accepted } from "../../sdk/lib/outcome";
import { keepsSecrets } from "../live/connection";
import { Bench } from "../team/Bench";
import { RemoveDialog } from "../team/RemoveDialog";
import { sendToBench } from "../team/requests";
import { Avatar } from "../../sdk/ui/Avatar";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { onDemand } from "../../sdk/ui/Lazy";
import { Refusal } from "../../sdk/ui/states";
import { isHost } from "./company";
import { RowButton } from "./RowButton";
import type { RoomContext } from "./context";

const AudienceDialog = onDemand(
  async () => (await import("../audience/AudienceDialog")).AudienceDialog,
  null,
);

export function Players({ table }: { table: RoomContext }) {
  const { seats } = table.room.state;
  const [arranging, setArranging] = useState(false);
  return (
    <section class="panel players" aria-labelledby="players-title">
      <div class="panel-head">
        <h2 id="players-title">Players</h2>
        <span class="watching muted small">
          {table.spectators} watching
          {!table.room.gathering && (
            <>
              {" · "}
              <button type="button" class="text-button" onClick={() => setArranging(true)}>
                Audience
              </button>
            </>
          )}
        </span>
        {arranging && <AudienceDialog table={table} onClose={() => setArranging(false)} />}
      </div>
      {seats.length === 0 && <p class="muted small">Everyone has left.</p>}
      <ul class="player-list">
        {seats.map((seat) => (
          <Player key={seat} seat={seat} table={table} />
        ))}
      </ul>
      {table.room.team && <Bench table={table} team={table.room.team} />}
      <AbsentHost table={table} />
    </section>
  );
}

/** The server decides who counts as absent, and checks that again when someone asks to take over. */
function AbsentHost({ table: { room, absent, nameOf, isBot, connection } }: { table: RoomContext }) {
  const task = useTask();
  const { host } = room.state;
  const replaceable =
    room.seat !== null &&
    !room.gathering &&
    !room.past &&
    host !== null &&
    host !== room.seat &&
    (isBot(host) || absent.includes(host));
  const takeOver = () => task.run(() => accepted(connection.act({ type: "take_host" })));

  return (
    <div role="status">
      {replaceable && (
        <div class="alert info absent-host small">
          <p>
            The host, <bdi>{nameOf(host)}</bdi>,{" "}
            {isBot(host) ? "cannot look after the table" : "has been away for over a minute"}.
            {keepsSecrets(room) && " As host, you could end the game."}
          </p>
          <button type="button" class="button moss small" aria-disabled={task.busy} onClick={takeOver}>
            Take over as host
          </button>
          <Refusal>{task.error}</Refusal>
        </div>
      )}
    </div>
  );
}

function Player({ seat, table }: { seat: number; table: RoomContext }) {
  const [dialog, setDialog] = useState<"rename" | "remove" | null>(null);
  const { room, board, here, nameOf, connection } = table;
  const name = nameOf(seat);
  const isMe = seat === room.seat;
  const playing = room.state.status === "playing";
  const skipped = playing && room.state.away?.includes(seat);
  const isHere = here.includes(seat) && !skipped;
  const toMove = playing && board.expected(room.state)?.includes(seat);
  const hosts = seat === room.state.host && !room.gathering && !room.past;
  const notes = [isMe && "you", hosts && "host", !room.past && (isHere ? "here" : "away")];
  const close = () => setDialog(null);
  const remove = () => accepted(connection.act({ type: "remove", seat }));

  return (
    <li class="player" data-here={String(isHere)}>
      <Avatar seat={seat} name={name} />
      <span class="player-name">
        <bdi>{name}</bdi>
        <small class="muted">{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {skipped && !toMove && <span class="tag info">Sitting out</span>}
      {toMove && <span class="tag">{isMe ? "Your move" : "To move"}</span>}
      {isMe && !room.gathering && (
        <RowButton glyph="pencil" label="Change your name" onClick={() => setDialog("rename")} />
      )}
      {!isMe && isHost(room) && !room.gathering && (
        <RowButton glyph="close" label={`Remove ${name}`} onClick={() => setDialog("remove")} />
      )}
      {dialog === "rename" && <RenameDialog onClose={close} />}
      {dialog === "remove" && table.isBot(seat) && (
        <FormDialog title={`Remove ${name}?`} confirm="Remove" submit={remove} onClose={close}>
          <p>Its place will be free for somebody else.</p>
        </FormDialog>
      )}
      {dialog === "remove" && !table.isBot(seat) && (
        <RemoveDialog
          name={name}
          remove={remove}
          bench={playing ? () => sendToBench(room.team!, seat) : undefined}
          onClose={close}
        />
      )}
    </li>
  );
}
