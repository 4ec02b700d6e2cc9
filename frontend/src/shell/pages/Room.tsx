import leaves from "icon:fallen-leaf";
import envelope from "icon:love-letter";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useKnownWho } from "../account/WhoIsHere";
import { ApiError } from "../../sdk/lib/api";
import { navigate, useAddress, useTitle } from "../../sdk/lib/navigation";
import { gatheringPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { useConnection } from "../live/connection";
import { Connected } from "../room/Connected";
import { useDoor } from "../room/door";
import { JoinDialog } from "../room/JoinDialog";
import { NextRoom } from "../room/NextRoom";
import { RoomView } from "../room/RoomView";
import type { RoomContext } from "../room/context";
import { useRoomTitle } from "../room/useRoomTitle";
import { Loading, Notice } from "../../sdk/ui/states";

export default function RoomPage({ id }: { id: string }) {
  const [live, connection] = useConnection(id);
  const invite = new URLSearchParams(useAddress().hash.slice(1)).get("invite");
  const inside = live.room !== null && (live.room.seat !== null || live.room.in_team);
  const knownWho = useKnownWho();
  const hidden = live.link === "gone";
  const { data: door, error, waiting } = useDoor(live, connection, invite);
  const missing = error instanceof ApiError && error.status === 404;
  const removed = door?.removed ?? false;
  const [walkingIn, setWalkingIn] = useState(false);
  const freePlace = live.room?.open && !inside && !invite && door && door.seat === null && !door.refusal;

  // Once it is used, the address bar should hold the watch link, which is safe to share.
  const forgetInvite = () => navigate(location.pathname, { replace: true });
  useEffect(() => {
    if (invite && knownWho && door?.in_team && !door.next_room) forgetInvite();
  }, [invite, knownWho, door]);

  // A gathering's tables are shown within its own page, which takes players on to the next round.
  const gathering = live.room?.gathering;
  useEffect(() => {
    if (gathering) navigate(gatheringPath(gathering, { table: id }), { replace: true });
  }, [gathering]);

  function page() {
    if (gathering) return <Loading />;
    // Hide the board until they have said who they are: it may show the cards of the device's last user.
    const mayBeAnother = invite && inside && !knownWho;
    if (mayBeAnother || (hidden && invite && !missing))
      return <Notice icon={envelope} title="An invitation" heading="h1" />;
    if (hidden && (waiting || (door?.in_team && !door.next_room)))
      return <Loading>Finding the room…</Loading>;
    if (hidden && removed) return <Removed />;
    return (
      <Connected live={live} connection={connection}>
        {(table) => (
          <Playing table={table} removed={removed}>
            {freePlace && <FreePlace take={() => setWalkingIn(true)} />}
          </Playing>
        )}
      </Connected>
    );
  }

  return (
    <>
      {page()}
      {(invite || walkingIn) && (door ? !door.next_room : error && !missing) && (
        <JoinDialog
          invite={invite ?? ""}
          door={door}
          room={live.room}
          connection={connection}
          onClose={invite ? forgetInvite : () => setWalkingIn(false)}
        />
      )}
    </>
  );
}

function FreePlace({ take }: { take(): void }) {
  return (
    <div class="alert good offer">
      <p role="status">
        <b>Open table.</b> There is a free place, and anyone may take it.
      </p>
      <button type="button" class="button moss small" onClick={take}>
        Sit down
      </button>
    </div>
  );
}

function Removed() {
  useTitle("Removed from the room");
  return (
    <Notice icon={leaves} title="You no longer have a seat" heading="h1">
      <p class="muted" role="alert">
        The host removed you from this team, and its games are private. Only a new invite can bring you back.
      </p>
      <a class="button primary" href="/">
        Start a game
      </a>
    </Notice>
  );
}

function Playing({
  table,
  removed,
  children,
}: {
  table: RoomContext;
  removed: boolean;
  children: ComponentChildren;
}) {
  const { room } = table;
  // Keyed by player, as the device may be handed to somebody who has never sat here.
  const player = usePlayer()?.id;
  const seatedHere = useRef<typeof player>(undefined);
  if (room.seat !== null || room.in_team) seatedHere.current ??= player;
  const wasSeated = player !== undefined && seatedHere.current === player;
  useRoomTitle(table);
  return (
    <RoomView table={table} removed={removed}>
      {room.seat === null && !room.in_team && (removed || wasSeated) && (
        <p class="alert" role="alert">
          {removed && "The host removed you from this team. "}You no longer have a seat here. You can still
          watch.
        </p>
      )}
      {children}
      <NextRoom room={room} />
    </RoomView>
  );
}
