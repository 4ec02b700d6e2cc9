import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { NotifySwitch } from "../alive/NotifySwitch";
import { useAlive } from "../alive/useAlive";
import { Gallery } from "../audience/Gallery";
import { Stage } from "../boards/Stage";
import { useTask } from "../../sdk/lib/async";
import { roomTitle } from "../lib/catalogue";
import { outcomeOf } from "../../sdk/lib/outcome";
import { enterRoom, replayPath, roomPath } from "../../sdk/lib/rooms";
import { useStanding } from "../lib/standing";
import { useStore } from "../../sdk/lib/store";
import { capitalised } from "../../sdk/lib/words";
import { ReceiptKeeper } from "../receipts/ReceiptKeeper";
import { Arrivals, Claims } from "../team/Bench";
import { BetweenGames } from "../team/BetweenGames";
import { CopyButton } from "../../sdk/ui/CopyButton";
import { Glyph } from "../../sdk/ui/Glyph";
import { onDemand } from "../../sdk/ui/Lazy";
import { Refusal } from "../../sdk/ui/states";
import { Chat } from "./Chat";
import { botAdder, isHost, openTable } from "./company";
import { HowToPlay } from "./HowToPlay";
import { Journal } from "./Journal";
import { LinkNotice } from "./LinkNotice";
import { LobbySwitch } from "./LobbySwitch";
import { Players } from "./Players";
import { PracticeNotice } from "./PracticeNotice";
import { RoomLinks } from "./RoomLinks";
import { SendingNotice } from "./SendingNotice";
import type { RoomContext } from "./context";
import { shareUrl } from "../../sdk/lib/sharing";
import "./room.css";
import "./side.css";

const ChosenOptions = onDemand(async () => (await import("./ChosenOptions")).ChosenOptions, null);
const InviteDialog = onDemand(async () => (await import("./InviteDialog")).InviteDialog, null);
const OnTheBench = onDemand(async () => (await import("../team/OnTheBench")).OnTheBench, null);

interface Props {
  table: RoomContext;
  /** The host removed this viewer, who may watch but not take part in the audience. */
  removed?: boolean;
  /** Notices, shown above the board. */
  children?: ComponentChildren;
}

/** A live room. */
export function RoomView({ table, removed, children }: Props) {
  const { room, link, connection } = table;
  const pending = useStore(connection.pending);
  const seated = room.seat !== null;

  const rematch = useTask();
  const goOn = (next: object) => enterRoom(`rooms/${room.id}/rematch`, next);
  const gathered = Boolean(room.gathering);
  const team = room.in_team ? room.team : null;
  const [inviting, setInviting] = useState(false);
  const invite = room.invite ? () => setInviting(true) : null;
  const addBot = botAdder(room);
  const standing = useStanding(room, seated);
  useAlive(table);

  return (
    <div class="room" data-link={link} data-seated={String(seated)} data-seq={room.seq}>
      <div class="room-main">
        {!gathered && <RoomHead table={table} practice={standing?.practice ?? false} invite={invite} />}
        {inviting && invite && <InviteDialog table={table} onClose={() => setInviting(false)} />}
        <LinkNotice link={link} />
        {link !== "lost" && <SendingNotice oldest={pending[0]} />}
        <ReceiptKeeper room={room} link={link} />
        {standing?.practice && room.state.status === "playing" && <PracticeNotice />}
        {children}
        {team && !room.past && !seated && <OnTheBench table={table} team={team} member={room.member!} />}
        {team && <Arrivals table={table} />}
        {team && <Claims table={table} team={team} />}
        {team && <BetweenGames table={table} team={team} />}
        <Refusal>{rematch.error}</Refusal>
        <Stage
          board={table.board}
          waitingNote={<ChosenOptions table={table} />}
          room={room.id}
          seq={room.seq}
          state={room.state}
          steps={table.steps}
          pending={pending}
          seat={room.seat}
          eyes={room.seat ?? "spectator"}
          live
          isBot={table.isBot}
          nameOf={table.nameOf}
          here={table.here}
          now={connection.now}
          act={connection.act}
          playAgain={team ? () => rematch.run(() => goOn({})) : null}
          playAgainWith={team && isHost(room) ? (options) => goOn({ options }) : undefined}
          playAgainFrom={team && !room.past ? (at) => goOn({ at }) : undefined}
          past={room.past}
          addBot={addBot && (() => outcomeOf(addBot()))}
          invite={invite}
          openTable={openTable(room)}
          gathered={gathered}
          quiet={room.quiet}
          standing={seated ? standing : undefined}
        />
      </div>
      <div class="room-side">
        <HowToPlay table={table} />
        <Players table={table} />
        {(!removed || room.in_team) && <Gallery table={table} />}
        <Journal table={table} />
        {hasChat(table) && <Chat table={table} />}
        <LobbySwitch room={room} />
        <NotifySwitch table={table} />
        <RoomLinks table={table} />
      </div>
    </div>
  );
}

function hasChat({ room, messages }: RoomContext): boolean {
  const company = room.players.filter(({ crowd }) => !crowd).length + room.bench.length > 1;
  return (room.seat !== null || room.in_team) && (company || Boolean(messages?.length));
}

interface HeadProps {
  table: RoomContext;
  practice: boolean;
  invite: (() => void) | null;
}

function RoomHead({ table: { room }, practice, invite }: HeadProps) {
  return (
    <div class="room-head">
      <h1>{roomTitle(room)}</h1>
      {room.seat === null && <span class="tag info">Watching</span>}
      <span class="room-notes">
        {practice && <span class="tag info">Practice</span>}
        <span class="tag good">{room.hidden ? "Hidden" : capitalised(room.visibility)}</span>
        {room.parent && (
          <a class="small" href={replayPath(room.parent.room, room.parent.seq)}>
            Forked from another game
          </a>
        )}
      </span>
      {invite ? (
        <button type="button" class="button moss small" onClick={invite}>
          <Glyph name="plus" /> Invite players
        </button>
      ) : (
        <CopyButton class="button small share" text={shareUrl(roomPath(room.id))}>
          Watch link
        </CopyButton>
      )}
    </div>
  );
}
