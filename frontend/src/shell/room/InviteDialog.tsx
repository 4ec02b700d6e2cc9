import { useState } from "preact/hooks";
import type { Wire } from "../game";
import { announce } from "../lib/announce";
import { api, apiUrl } from "../lib/api";
import { useTask } from "../lib/async";
import { roomPath } from "../lib/rooms";
import { listed, namer } from "../lib/words";
import type { Room } from "../live/connection";
import { Dialog } from "../ui/Dialog";
import { LinkField } from "../ui/LinkField";
import { Refusal } from "../ui/states";
import { Switch } from "../ui/Switch";
import { botAdder, isHost, openTable } from "./company";
import { LocalLinks } from "./LocalLinks";

export function InviteDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const renewal = useTask();
  const [renewed, setRenewed] = useState(false);
  const watchLink = location.origin + roomPath(room.id);
  // The picture's address must change with the invite, without giving the invite to access logs.
  const qrCode = apiUrl(`rooms/${room.id}/invite.svg?v=${room.invite?.slice(0, 4)}`);

  async function renew() {
    await api.post<Wire["Invitation"]>(`rooms/${room.id}/invite`);
    setRenewed(true);
    announce("The invite link is new. The old one no longer works.");
  }

  return (
    <Dialog title="Invite players" onClose={onClose}>
      <div class="invite-code">
        <img src={qrCode} alt="QR code of the invite link" />
        <p>Friends can scan this, or follow the invite link, to take a seat. They need no account.</p>
      </div>
      <LinkField label="Invite link" link={`${watchLink}#invite=${room.invite}`} />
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

/** For when no friend is coming. */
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
          <button
            type="button"
            class="button small"
            aria-disabled={task.busy}
            onClick={() => task.run(addBot)}
          >
            Add a bot
          </button>
          <span class="muted small" role="status">
            At the table: {listed(room.state.seats.map(namer(room.players)))}
          </span>
        </div>
      )}
      <Refusal>{task.error}</Refusal>
    </>
  );
}
