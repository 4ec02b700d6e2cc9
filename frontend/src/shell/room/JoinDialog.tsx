import { useState } from "preact/hooks";
import { LoginDialog } from "../account/dialogs";
import { NameField } from "../account/NameField";
import { titleOf } from "../lib/catalogue";
import { takeSeat, usePlayer, useRecoveryCode } from "../lib/session";
import { listed, namer } from "../lib/words";
import type { Connection, Room } from "../live/connection";
import { Dialog } from "../ui/Dialog";
import { FormDialog } from "../ui/FormDialog";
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

const SHUT: Record<string, { title: string; text: string }> = {
  bad_invite: {
    title: "This invite no longer works",
    text: "It has been replaced, or was cut short on its way. Ask a player for a new link.",
  },
  room_full: {
    title: "This room is full",
    text: "Every seat is taken. Your link will work if someone leaves.",
  },
  closed: {
    title: "This room is closed",
    text: "Its game is over. Ask a player for a link to the next one.",
  },
};

export function JoinDialog({ invite, door, room, connection, onClose }: Props) {
  const [loggingIn, setLoggingIn] = useState(false);
  const username = usePlayer()?.username;
  const savingCode = useRecoveryCode() !== null;
  if (savingCode) return null;
  if (loggingIn) return <LoginDialog onClose={() => setLoggingIn(false)} />;

  async function join(field: (name: string) => string) {
    await takeSeat(connection.id, invite, field("name"));
    connection.open();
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

  if (door?.refusal) {
    const { title, text } = invite
      ? (SHUT[door.refusal.code] ?? { title: "No seat to take", text: door.refusal.detail })
      : { title: "No seat to take", text: "The place has been taken, or the table is no longer open." };
    return (
      <Dialog title={title} onClose={onClose}>
        <p role="alert">
          {door.removed && door.refusal.code === "bad_invite"
            ? "The host removed you from this room. Only a new invite can bring you back."
            : text}
        </p>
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
      title={invite ? "You are invited" : "An open table"}
      confirm="Take a seat"
      cancel={cancel}
      submit={join}
      onClose={onClose}
    >
      <p>{room ? welcome(room) : "This game is private. Take a seat to see it."}</p>
      <NameField />
      {logIn}
    </FormDialog>
  );
}

function welcome({ game, players, state }: Room): string {
  if (state.seats.length === 0) return `There is a seat for you at ${titleOf(game)}.`;
  return `Join ${listed(state.seats.map(namer(players)))} at ${titleOf(game)}. There is no sign-up.`;
}
