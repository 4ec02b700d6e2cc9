import { accepted } from "../../sdk/lib/outcome";
import { useState } from "preact/hooks";
import { apiUrl } from "../../sdk/lib/api";
import { navigate } from "../../sdk/lib/navigation";
import { gatheringPath, replayPath } from "../../sdk/lib/rooms";
import { isMatch } from "../lib/match";
import { keepsSecrets, type Room } from "../live/connection";
import { useReceiptLink } from "../receipts/downloads";
import { ReportButton } from "../safety/ReportButton";
import { inRoom } from "../safety/subjects";
import { leaveTeam } from "../team/requests";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Glyph } from "../../sdk/ui/Glyph";
import { onDemand } from "../../sdk/ui/Lazy";
import { isHost } from "./company";
import type { RoomContext } from "./context";

const DeviceDialog = onDemand(async () => (await import("../account/DeviceDialog")).DeviceDialog, null);

export function RoomLinks({ table: { room, board, connection } }: { table: RoomContext }) {
  const [leaving, setLeaving] = useState(false);
  const [moving, setMoving] = useState(false);
  const [ending, setEnding] = useState(false);
  const canEnd = keepsSecrets(room) || (isMatch(room.state) && room.state.status === "playing");
  const atStake = room.seat !== null && board.atStake(room.state, room.seat);

  async function leave() {
    if (room.seat === null) return leaveTeam(room.team!).then(() => navigate("/"));
    const outcome = await connection.act({ type: "leave" });
    // A private room closes the socket as soon as the seat is given up, so the reply may never come.
    if (!outcome.ok && outcome.code !== "gone") throw new Error(outcome.detail);
    navigate("/");
  }

  return (
    <div class="room-links">
      <a
        class="button quiet small"
        href={room.gathering ? gatheringPath(room.gathering, { replay: room.id }) : replayPath(room.id)}
      >
        <Glyph name="play" /> Replay
      </a>
      <Downloads room={room} />
      <ReportButton {...inRoom(room)} class="button quiet small">
        Report
      </ReportButton>
      {canEnd && isHost(room) && !room.gathering && (
        <button type="button" class="button quiet small danger" onClick={() => setEnding(true)}>
          End game
        </button>
      )}
      {ending && canEnd && (
        <FormDialog
          title="End this game for everyone?"
          confirm="End it"
          cancel="Keep playing"
          submit={() => accepted(connection.act({ type: "close" }))}
          onClose={() => setEnding(false)}
        >
          <p>It is neither won nor lost. All that was hidden is revealed, and the log can be checked.</p>
        </FormDialog>
      )}
      {room.in_team && (
        <button type="button" class="button quiet small" onClick={() => setMoving(true)}>
          Use another device
        </button>
      )}
      {moving && <DeviceDialog onClose={() => setMoving(false)} />}
      {room.in_team && !room.past && (
        <button type="button" class="button quiet small danger" onClick={() => setLeaving(true)}>
          Leave
        </button>
      )}
      {leaving && (
        <FormDialog
          title={room.seat === null ? "Leave this team?" : "Give up your seat?"}
          confirm="Leave the room"
          cancel="Stay"
          submit={leave}
          onClose={() => setLeaving(false)}
        >
          {atStake && <p class="alert">{atStake}</p>}
          <p>You will need an invite link to come back.</p>
          <p class="muted">For a break, just close the tab: your seat waits for you under My games.</p>
        </FormDialog>
      )}
    </div>
  );
}

/** One file holds everything, but it can be made only once the game has no secrets. */
function Downloads({ room }: { room: Room }) {
  const receipt = useReceiptLink(room);
  if (!keepsSecrets(room)) {
    return (
      <a
        class="button quiet small"
        href={apiUrl(`rooms/${room.id}/replay.html`)}
        download
        title="One file with the replay, the log and the server's receipt"
      >
        <Glyph name="download" /> Save game
      </a>
    );
  }
  return (
    <>
      <a
        class="button quiet small"
        href={apiUrl(`rooms/${room.id}/log`)}
        download={`${room.id}.jsonl`}
        onClick={receipt.onSave}
      >
        <Glyph name="download" /> Log
      </a>
      <a class="button quiet small" {...receipt.link}>
        <Glyph name="download" /> Receipt
      </a>
    </>
  );
}
