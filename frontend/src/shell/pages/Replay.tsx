import { useEffect, useRef, useState } from "preact/hooks";
import { embedPath, embedSnippet } from "../audience/links";
import type { Wire } from "../../sdk/wire";
import { apiUrl } from "../../sdk/lib/api";
import { useApi, useTask } from "../../sdk/lib/async";
import { roomTitle, variantOf } from "../lib/catalogue";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { forkRoom, replayPath, roomPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { useStanding } from "../lib/standing";
import { keepsSecrets, type Room, useConnection } from "../live/connection";
import { ownEyes, useHistory } from "../live/history";
import { useReceiptLink } from "../receipts/downloads";
import { ReceiptKeeper } from "../receipts/ReceiptKeeper";
import { Verdict } from "../replay/Verdict";
import { Viewer } from "../replay/Viewer";
import { linkedView, linkTo } from "../replay/views";
import { Connected } from "../room/Connected";
import { LinkNotice } from "../room/LinkNotice";
import type { RoomContext } from "../room/context";
import { ReportButton } from "../safety/ReportButton";
import { inRoom } from "../safety/subjects";
import { CopyButton } from "../../sdk/ui/CopyButton";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Glyph } from "../../sdk/ui/Glyph";
import { Failure, Loading, Refusal } from "../../sdk/ui/states";
import { shareUrl } from "../../sdk/lib/sharing";

export default function ReplayPage({ id }: { id: string }) {
  const [live, connection] = useConnection(id);
  // A private room's socket is for those seated now, but its last game can be read by all who finished it.
  const shut = useRef(false);
  shut.current ||= live.link === "gone";
  const { data: finished, error } = useApi<Room>(shut.current ? `rooms/${id}` : null);
  useEffect(() => {
    if (finished) connection.live.update({ link: "live", room: finished });
  }, [finished]);

  if (live.link === "gone" && !error) return <Loading>Finding the room…</Loading>;
  return (
    <Connected live={live} connection={connection}>
      {(table) => <Replay table={table} shut={shut.current} />}
    </Connected>
  );
}

function Replay({ table: { room, link, board, connection }, shut }: { table: RoomContext; shut: boolean }) {
  const seats = room.players.map(({ seat }) => seat);
  const linked = linkedView(location.search, seats);
  const [chosen, choose] = useState(linked.eyes);
  const views = room.seals && room.state.revealed ? { seats, chosen, choose } : undefined;
  const history = useHistory(connection, views?.chosen ?? ownEyes(room));
  // One view stays up until the next has arrived, so that the moment and the focus are kept.
  const shown = useRef(history);
  if (history.steps.length > 0) shown.current = history;
  const { steps, eyes } = shown.current;
  const { error } = history;
  const pathTo = (seq: number) => `${replayPath(room.id)}?${linkTo(seq, views?.chosen ?? "all")}`;
  const standing = useStanding(room, Boolean(usePlayer()));
  const atStake = (room.seat !== null && board.atStake(room.state, room.seat)) || null;
  useTitle(`Replay of ${roomTitle(room)}`);

  if (steps.length === 0) {
    return error ? (
      <Failure error={error} retry={() => location.reload()} />
    ) : (
      <Loading>Reading the log…</Loading>
    );
  }
  return (
    <>
      <LinkNotice link={link} />
      <Viewer
        title={roomTitle(room)}
        room={room.id}
        board={board}
        steps={steps}
        eyes={eyes}
        views={views}
        players={room.players}
        gathered={Boolean(room.gathering)}
        notice={
          <>
            <ReceiptKeeper room={room} link={link} />
            {keepsSecrets(room) && <OwnViewOnly seated={room.seat !== null} />}
            <Refusal>
              {eyes !== history.eyes && error ? `That view did not load. ${error.message}` : null}
            </Refusal>
          </>
        }
        standing={standing?.result ? standing : undefined}
        start={linked.at}
        onRest={(seq) => navigate(pathTo(seq), { replace: true })}
        action={
          <a class="button small" href={shut ? "/me" : roomPath(room.id)}>
            <Glyph name="back" /> {shut ? "My games" : "Room"}
          </a>
        }
        audit={<Audit room={room} />}
        tools={(seq) => <Tools room={room} seq={seq} path={pathTo(seq)} atStake={atStake} />}
      />
    </>
  );
}

function OwnViewOnly({ seated }: { seated: boolean }) {
  return (
    <p class="alert info small">
      <b>This is {seated ? "your own" : "a spectator's"} view, as the game is still on.</b> Everything can be
      seen, and the replay downloaded, once it is over.
    </p>
  );
}

function Audit({ room }: { room: Room }) {
  const { data: verdict, error, reload } = useApi<Wire["Verdict"]>(`rooms/${room.id}/audit`);
  // The game has ended and revealed its key, so the sealed events can be audited now.
  useEffect(() => {
    if (verdict?.sealed && room.state.revealed) reload();
  }, [verdict?.sealed, room.state.revealed]);
  const outdated = verdict?.sound && verdict.events <= room.seq;
  return (
    <>
      {verdict && <Verdict verdict={verdict} />}
      {!verdict && !error && <p class="alert info small">Auditing the log…</p>}
      <Refusal>{error && `The audit did not run. ${error.message}`}</Refusal>
      {(outdated || error) && (
        <button type="button" class="button small" onClick={reload}>
          {outdated ? "Audit the newer events too" : "Audit again"}
        </button>
      )}
    </>
  );
}

interface ToolProps {
  room: Room;
  seq: number;
  /** What a fork would cost the viewer, if anything. */
  atStake: string | null;
}

function Fork({ room, seq, atStake }: ToolProps) {
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const fork = () => forkRoom(room.id, seq);
  return (
    <>
      <button
        type="button"
        class="button moss small wide"
        aria-disabled={task.busy}
        onClick={() => (atStake ? setAsking(true) : task.run(fork))}
      >
        <Glyph name="fork" /> Fork from here and play on
      </button>
      <Refusal>{task.error}</Refusal>
      {asking && (
        <FormDialog
          title="Fork this game?"
          confirm="Fork anyway"
          submit={fork}
          onClose={() => setAsking(false)}
        >
          <p class="alert">{atStake}</p>
        </FormDialog>
      )}
    </>
  );
}

function Tools({ room, seq, path, atStake }: ToolProps & { path: string }) {
  const receipt = useReceiptLink(room);
  return (
    <div class="replay-tools">
      {variantOf(room)?.forks && !keepsSecrets(room) && !room.gathering && (
        <Fork room={room} seq={seq} atStake={atStake} />
      )}
      <CopyButton class="button small wide" text={shareUrl(path)}>
        Copy link to this moment
      </CopyButton>
      {room.visibility === "public" && (
        <CopyButton
          class="button small wide"
          text={embedSnippet(room, `${embedPath(room.id, true)}?at=${seq}`)}
        >
          Copy embed code
        </CopyButton>
      )}
      <a
        class="button small"
        href={apiUrl(`rooms/${room.id}/log`)}
        download={`${room.id}.jsonl`}
        aria-label="Download log"
        onClick={receipt.onSave}
      >
        <Glyph name="download" /> Log
      </a>
      <a class="button small" {...receipt.link} aria-label="Download receipt">
        <Glyph name="download" /> Receipt
      </a>
      {!keepsSecrets(room) && (
        <a
          class="button small wide"
          href={apiUrl(`rooms/${room.id}/replay.html`)}
          onClick={receipt.onSave}
          download
          aria-label="Download HTML replay"
          title="One file that plays anywhere, with no network"
        >
          <Glyph name="download" /> HTML replay
        </a>
      )}
      <ReportButton {...inRoom(room)} class="button quiet small wide">
        Report
      </ReportButton>
    </div>
  );
}
