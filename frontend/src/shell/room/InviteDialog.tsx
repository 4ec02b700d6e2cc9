import { useEffect, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { api, apiUrl } from "../../sdk/lib/api";
import { useTask } from "../../sdk/lib/async";
import { roomPath } from "../../sdk/lib/rooms";
import { setName, usePlayer } from "../../sdk/lib/session";
import { listed } from "../../sdk/lib/words";
import { namer } from "../lib/words";
import type { Room } from "../live/connection";
import { Dialog } from "../../sdk/ui/Dialog";
import { LinkField } from "../ui/LinkField";
import { Refusal } from "../../sdk/ui/states";
import { Switch } from "../../sdk/ui/Switch";
import { botAdder, isHost, openTable } from "./company";
import { LocalLinks } from "./LocalLinks";
import type { RoomContext } from "./context";
import { shareUrl } from "../../sdk/lib/sharing";
import { TaskButton } from "../../sdk/ui/TaskButton";

const SEATING = ["join", "leave", "remove", "take_host"];

export function InviteDialog({ table, onClose }: { table: RoomContext; onClose(): void }) {
  const { room } = table;
  useCloseOncePlayBegins(table, onClose);
  const renewal = useTask();
  const [renewed, setRenewed] = useState(false);
  const watchLink = shareUrl(roomPath(room.id));
  // The picture's address must change with the invite, without giving the invite to access logs.
  const qrCode = apiUrl(`rooms/${room.id}/invite.svg?v=${room.invite?.slice(0, 4)}`);

  async function renew() {
    await api.post<Wire["Invitation"]>(`rooms/${room.id}/invite`);
    setRenewed(true);
    announce("The invite link is new. The old one no longer works.");
  }

  return (
    <Dialog title="Invite players" onClose={onClose}>
      <OwnName />
      <div class="invite-code">
        <img src={qrCode} alt="QR code of the invite link" />
        <p>Friends can scan this, or follow the invite link, to take a seat. They need no account.</p>
      </div>
      <LinkField
        label="Invite link"
        hint="It is the same for all of your games."
        link={shareUrl(room.link!)}
      />
      {room.visibility !== "private" && (
        <LinkField label="Watch link" hint="It gives no seat." link={watchLink} />
      )}
      <LocalLinks link={watchLink} />
      {isHost(room) && room.state.status === "playing" && <OtherCompany room={room} />}
      {isHost(room) && (
        <div class="row">
          <button type="button" class="button small" onClick={() => renewal.run(renew)}>
            Renew invite
          </button>
          <span class="muted small">
            {renewed ? "Done. The old link no longer works." : "The old link will stop working."}
          </span>
        </div>
      )}
      <Refusal>{renewal.error}</Refusal>
    </Dialog>
  );
}

/** Closes the dialog when play begins, as it would hide the first move. If opened after that, it stays open. */
function useCloseOncePlayBegins({ room, steps }: RoomContext, close: () => void): void {
  // Until play begins, each event has seated somebody.
  const [waiting] = useState(!room.quiet && room.seq < room.players.length);
  const last = steps.at(-1)?.event;
  const moved = last !== undefined && last.seq > 0 && !SEATING.includes(String(last.action.type));
  useEffect(() => {
    if (waiting && (room.quiet || moved)) close();
  }, [room.quiet, moved]);
}

/** Asks a host who still has a random name for their own, so that friends know who invites them. */
function OwnName() {
  const player = usePlayer();
  const [asking] = useState(player?.named === false);
  const task = useTask();
  const [saved, setSaved] = useState("");
  if (!asking) return null;

  function save(form: HTMLFormElement) {
    const name = String(new FormData(form).get("name")).trim();
    if (name && name !== saved) void task.run(() => setName(name).then(() => setSaved(name)));
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => (event.preventDefault(), save(event.currentTarget))}
      onFocusOut={(event) => save(event.currentTarget)}
    >
      <label class="field">
        What do your friends call you?
        <input name="name" dir="auto" placeholder={player?.name} autocomplete="nickname" autofocus />
        <small role="status">
          They will be invited by <bdi>{player?.name}</bdi>.
        </small>
      </label>
      <Refusal>{task.error}</Refusal>
    </form>
  );
}

/** Offers other ways to fill the table than by inviting friends. */
function OtherCompany({ room }: { room: Room }) {
  const task = useTask();
  const addBot = botAdder(room);
  const { open, set } = openTable(room);
  return (
    <>
      {set && (
        <Switch on={open} onChange={(wanted) => task.run(() => set(wanted))}>
          <b>Open table:</b> list this game in the lobby, where anyone may take a free place. They see neither
          the invite link nor your earlier chat.
        </Switch>
      )}
      {addBot && (
        <div class="row">
          <TaskButton class="button small" task={task} work={addBot}>
            Add a bot
          </TaskButton>
          <span class="muted small" role="status">
            At the table: {listed(room.state.seats.map(namer(room.players)))}
          </span>
        </div>
      )}
      <Refusal>{task.error}</Refusal>
    </>
  );
}
