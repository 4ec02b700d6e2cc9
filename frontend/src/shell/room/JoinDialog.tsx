import { NameField } from "../account/NameField";
import { api } from "../lib/api";
import { titleOf } from "../lib/catalogue";
import { setName } from "../lib/session";
import { listed, namer } from "../lib/words";
import type { Connection, Room } from "../live/connection";
import { FormDialog } from "../ui/FormDialog";

interface Props {
  invite: string;
  /** Null if it is private: nothing of it shows until the seat is taken. */
  room: Room | null;
  connection: Connection;
  onClose(): void;
}

export function JoinDialog({ invite, room, connection, onClose }: Props) {
  async function join(field: (name: string) => string) {
    await setName(field("name"));
    await api.post(`rooms/${connection.id}/join`, { invite });
    connection.open();
  }

  const cancel = room ? "Just watch" : "Not now";
  return (
    <FormDialog title="You are invited" confirm="Take a seat" cancel={cancel} submit={join} onClose={onClose}>
      <p>{room ? welcome(room) : "This game is private. Take a seat to see it."}</p>
      <NameField />
    </FormDialog>
  );
}

function welcome({ game, players, state }: Room): string {
  if (state.seats.length === 0) return `There is a seat for you at ${titleOf(game)}.`;
  return `Join ${listed(state.seats.map(namer(players)))} at ${titleOf(game)}. There is no sign-up.`;
}
