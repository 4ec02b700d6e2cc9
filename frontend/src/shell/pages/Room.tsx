import envelope from "icon:love-letter";
import { useEffect } from "preact/hooks";
import { titleOf } from "../lib/catalogue";
import { navigate, useAddress, useTitle } from "../lib/navigation";
import { roomPath } from "../lib/rooms";
import { usePlayer } from "../lib/session";
import { useConnection } from "../live/connection";
import { Connected } from "../room/Connected";
import { JoinDialog } from "../room/JoinDialog";
import { NextRoom } from "../room/NextRoom";
import { RoomView } from "../room/RoomView";
import type { Table } from "../room/table";
import { Notice } from "../ui/states";

export default function RoomPage({ id }: { id: string }) {
  const [live, connection] = useConnection(id);
  const player = usePlayer();
  const address = useAddress();
  const invite =
    new URLSearchParams(address.hash.slice(1)).get("invite") ?? address.searchParams.get("invite");
  const seated = live.room !== null && live.room.seat !== null;
  const hidden = live.link === "gone";

  // Once it is used, the address bar should hold the watch link, which is safe to share.
  const forgetInvite = () => navigate(roomPath(id), { replace: true });
  useEffect(() => {
    if (invite && seated) forgetInvite();
  }, [invite, seated]);

  return (
    <>
      {invite && hidden ? (
        <Notice icon={envelope} title="An invitation" heading="h1" />
      ) : (
        <Connected live={live} connection={connection}>
          {(table) => <Playing table={table} />}
        </Connected>
      )}
      {invite && !seated && (live.room || hidden) && player !== undefined && (
        <JoinDialog invite={invite} room={live.room} connection={connection} onClose={forgetInvite} />
      )}
    </>
  );
}

function Playing({ table }: { table: Table }) {
  const { room, board } = table;
  const { status, seats } = room.state;
  // The title calls back a player who is waiting in another tab.
  const myMove =
    status === "playing" && seats.length > 1 && board.expected?.(room.state).includes(room.seat ?? -1);
  useTitle(`${myMove ? "Your move · " : ""}${titleOf(room.game)}`);
  return (
    <RoomView table={table}>
      <NextRoom next={room.next_room} />
    </RoomView>
  );
}
