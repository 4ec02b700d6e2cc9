import { useEffect, useRef } from "preact/hooks";
import type { Wire } from "../game";
import { apiUrl } from "../lib/api";
import { useApi, useTask } from "../lib/async";
import { frontOf, titleOf } from "../lib/catalogue";
import { navigate, useTitle } from "../lib/navigation";
import { forkRoom, replayPath, roomPath } from "../lib/rooms";
import { usePlayer } from "../lib/session";
import { useStanding } from "../lib/standing";
import { type Room, useConnection } from "../live/connection";
import { useHistory } from "../live/history";
import { Verdict } from "../replay/Verdict";
import { linkedMoment, Viewer } from "../replay/Viewer";
import { Connected } from "../room/Connected";
import { LinkNotice } from "../room/LinkNotice";
import type { Table } from "../room/table";
import { CopyButton } from "../ui/CopyButton";
import { Glyph } from "../ui/Glyph";
import { Failure, Loading, Refusal } from "../ui/states";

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

function Replay({ table: { room, link, board, nameOf, connection }, shut }: { table: Table; shut: boolean }) {
  const { steps, error } = useHistory(connection);
  const standing = useStanding(room, Boolean(usePlayer()));
  useTitle(`Replay of ${titleOf(room.game)}`);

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
        title={titleOf(room.game)}
        room={room.id}
        board={board}
        steps={steps}
        nameOf={nameOf}
        standing={standing?.result ? standing : undefined}
        start={linkedMoment(location.search)}
        onRest={(seq) => navigate(replayPath(room.id, seq), { replace: true })}
        action={
          <a class="button small" href={shut ? "/me" : roomPath(room.id)}>
            <Glyph name="back" /> {shut ? "My games" : "Room"}
          </a>
        }
        audit={<Audit room={room} />}
        tools={(seq) => <Tools room={room} seq={seq} />}
      />
    </>
  );
}

function Audit({ room }: { room: Room }) {
  const { data: verdict, error, reload } = useApi<Wire["Verdict"]>(`rooms/${room.id}/audit`);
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

function Tools({ room, seq }: { room: Room; seq: number }) {
  const fork = useTask();
  return (
    <div class="replay-tools">
      {frontOf(room.game)?.forkable && (
        <button
          type="button"
          class="button moss small wide"
          aria-disabled={fork.busy}
          onClick={() => fork.run(() => forkRoom(room.id, seq))}
        >
          <Glyph name="fork" /> Fork from here and play on
        </button>
      )}
      <Refusal>{fork.error}</Refusal>
      <CopyButton class="button small wide" text={location.origin + replayPath(room.id, seq)}>
        Copy link to this moment
      </CopyButton>
      <a
        class="button small"
        href={apiUrl(`rooms/${room.id}/log`)}
        download={`${room.id}.jsonl`}
        aria-label="Download log"
      >
        <Glyph name="download" /> Log
      </a>
      <a
        class="button small"
        href={apiUrl(`rooms/${room.id}/replay.html`)}
        download
        aria-label="Download HTML replay"
        title="One file that plays anywhere, with no network"
      >
        <Glyph name="download" /> HTML replay
      </a>
    </div>
  );
}
