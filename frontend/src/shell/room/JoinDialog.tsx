import { useState } from "preact/hooks";
import { LoginDialog } from "../account/dialogs";
import { NameField } from "../account/NameField";
import { WhoIsHere } from "../account/WhoIsHere";
import type { Wire } from "../../sdk/wire";
import { roomTitle } from "../lib/catalogue";
import { navigate } from "../../sdk/lib/navigation";
import { roomPath } from "../../sdk/lib/rooms";
import { joinTeam, type Player, usePlayer, useRecoveryCode } from "../../sdk/lib/session";
import { listed } from "../../sdk/lib/words";
import { namer } from "../lib/words";
import type { Connection, Room } from "../live/connection";
import { Dialog } from "../../sdk/ui/Dialog";
import { FormDialog } from "../../sdk/ui/FormDialog";
import type { Door } from "./door";

interface Props {
  /** Empty at an open table. */
  invite: string;
  /** Null if the server could not be asked: then only joining will tell. */
  door: Door | null;
  /** Null if it is private: nothing of it shows until the seat is taken. */
  room: Room | null;
  connection: Connection;
  onClose(): void;
}

export function JoinDialog({ invite, door, room, connection, onClose }: Props) {
  const [loggingIn, setLoggingIn] = useState(false);
  const username = usePlayer()?.username;
  const savingCode = useRecoveryCode() !== null;
  if (savingCode) return null;
  if (loggingIn) return <LoginDialog onClose={() => setLoggingIn(false)} />;

  async function join(name?: string) {
    const { room: current } = await joinTeam(connection.id, invite, name);
    // The team may have gone on while this dialog was open.
    if (current === connection.id) connection.open();
    else navigate(roomPath(current), { replace: true });
  }

  const cancel = room ? "Just watch" : "Not now";
  const logIn = !username && (
    <p class="small">
      {door?.refusal ? "Already have a seat here?" : "Have a username?"}{" "}
      <button type="button" class="text-button" onClick={() => setLoggingIn(true)}>
        Log in
      </button>
    </p>
  );

  const title = invite ? "You are invited" : "An open table";
  const welcome = !door?.in_team && !door?.refusal && <Welcome room={room} door={door} />;
  // Somebody who has never chosen a name is asked for one, and one who would be refused is told why.
  const carryOn = ({ named }: Player) => (door?.in_team || (named && !door?.refusal)) && join().then(onClose);

  function form() {
    if (door?.in_team) return null;
    if (door?.refusal) {
      const shut = whyNot(door.refusal, door.removed, invite);
      return (
        <Dialog title={shut.title} onClose={onClose}>
          <p role="alert">{shut.text}</p>
          {!door.removed && logIn}
          <div class="row">
            <button type="button" class="button primary" onClick={onClose} autofocus>
              {room ? cancel : "OK"}
            </button>
          </div>
        </Dialog>
      );
    }
    return (
      <FormDialog
        title={title}
        confirm={door?.bench ? "Join the team" : "Take a seat"}
        cancel={cancel}
        submit={(field) => join(field("name"))}
        onClose={onClose}
      >
        {welcome}
        <NameField />
        {logIn}
      </FormDialog>
    );
  }

  return (
    <WhoIsHere
      carryOn={carryOn}
      frame={(question) => (
        <Dialog title={title} onClose={onClose}>
          {welcome}
          {question}
        </Dialog>
      )}
    >
      {form()}
    </WhoIsHere>
  );
}

function whyNot({ code, detail }: Wire["Problem"], removed: boolean, invite: string) {
  if (code === "too_many_sockets") return { title: "The server is full", text: detail };
  if (!invite)
    return { title: "No seat to take", text: "The place has been taken, or the table is no longer open." };
  if (code !== "bad_invite") return { title: "No seat to take", text: detail };
  return {
    title: "This invite no longer works",
    text: removed
      ? "The host removed you from this team. Only a new invite can bring you back."
      : "It has been replaced, or was cut short on its way. Ask a player for a new link.",
  };
}

function Welcome({ room, door }: Pick<Props, "room" | "door">) {
  const reason = door?.bench?.code === "game_over" ? "Their last game is over" : "The table is full just now";
  return (
    <>
      <p>{room ? greeting(room) : "This game is private. Join to see it."}</p>
      {door?.bench && (
        <p class="alert info small">{reason}, so you will start on the bench, and play the next game.</p>
      )}
    </>
  );
}

function greeting(room: Room): string {
  const { players, state } = room;
  if (state.seats.length === 0) return `There is a seat for you at ${roomTitle(room)}.`;
  return `Join ${listed(state.seats.map(namer(players)))} at ${roomTitle(room)}. There is no sign-up.`;
}
