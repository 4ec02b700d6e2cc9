import scroll from "icon:scroll";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ArchiveVerdict } from "../../gatherings/parts/ArchiveVerdict";
import { auditArchive } from "../../gatherings/parts/auditArchive";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useTask } from "../../sdk/lib/async";
import { useBoard } from "../boards/load";
import { roomTitle, variantWith } from "../lib/catalogue";
import { useMedia } from "../../sdk/lib/media";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { Finding } from "../receipts/Finding";
import { KeptReceipts } from "../receipts/KeptReceipts";
import { keptFor, type Receipt } from "../receipts/kept";
import { FileViewer } from "../replay/FileViewer";
import { Verdict } from "../replay/Verdict";
import { Loading, MissingCode, Refusal } from "../../sdk/ui/states";
import "./verify.css";

const MAX_MIB = { log: 16, archive: 128 };
const MAX_RECEIPT_KIB = 16;
const NO_NAMES: Wire["SeatName"][] = [];

type Checked = Wire["CheckedLog"] & { file: File };

export default function Verify() {
  useTitle("Verify a log");
  const [checked, setChecked] = useState<Checked | null>(null);
  // A receipt that has no log yet. Only its signature has been checked.
  const [waiting, setWaiting] = useState<Wire["Finding"] | null>(null);
  const [archive, setArchive] = useState<Wire["ArchiveVerdict"] | null>(null);
  const [progress, setProgress] = useState<Wire["AuditProgress"] | "uploading" | null>(null);
  const upload = useTask();
  const leaving = useMemo(() => new AbortController(), []);
  useEffect(() => () => leaving.abort(), []);

  function putAway() {
    // The fragment holds a place in the last log, which means nothing in the next.
    if (location.hash && checked) navigate(location.pathname, { replace: true });
    setChecked(null);
    setArchive(null);
  }

  async function audit(file: File, receipt?: Receipt) {
    const kind = (await isZip(file)) ? "archive" : "log";
    if (file.size > MAX_MIB[kind] * 2 ** 20) {
      const problem = `${file.name} is over this page’s limit of ${MAX_MIB[kind]} MiB.`;
      throw new Error(`${problem} Check it on your own computer, with “toadstool verify”.`);
    }
    if (kind === "archive") {
      setProgress("uploading");
      return setArchive(
        await auditArchive(file, setProgress, leaving.signal).finally(() => setProgress(null)),
      );
    }
    const query = receipt ? `?${new URLSearchParams({ receipt: JSON.stringify(receipt) })}` : "";
    setChecked({ ...(await api.post<Wire["CheckedLog"]>(`audits${query}`, file)), file });
    setWaiting(null);
  }

  /** A log and its receipt may come together, or one after the other in either order. */
  function check(files: File[]) {
    if (files.length === 0) return;
    void upload.run(async () => {
      const [log, receipt] = await logAndReceipt(files);
      const finding = receipt ? await api.post<Wire["Finding"]>("receipts", receipt) : waiting;
      const file = log ?? checked?.file;
      if (log) putAway();
      if (file) await audit(file, finding?.receipt);
      else setWaiting(finding);
    });
  }

  const dragging = useDrop(check);
  const replaying = Boolean(checked?.reel.length);
  // The drop zone and the verdict are both at the top, and the button between them at the bottom.
  useEffect(() => void scrollTo(0, 0), [replaying]);
  if (checked?.game && replaying) {
    const kept = keptFor(checked.reel[0]!.event.room);
    return (
      <Uploaded checked={checked} game={checked.game} onReset={putAway}>
        {checked.finding && <Finding finding={checked.finding} />}
        <div class="row">
          <label class="button small file-button">
            Check {checked.finding ? "another" : "a"} receipt
            <FileInput onFiles={check} />
          </label>
          {kept && kept.receipt.signature !== checked.finding?.receipt.signature && (
            <button
              type="button"
              class="button small"
              aria-disabled={upload.busy}
              onClick={() => upload.run(() => audit(checked.file, kept.receipt))}
            >
              Use this browser's receipt
            </button>
          )}
        </div>
        <Refusal>{upload.error}</Refusal>
      </Uploaded>
    );
  }
  const finding = checked?.finding ?? waiting;
  return (
    <div class="verify stack">
      <header class="page-head">
        <h1>Verify a log</h1>
        <p class="muted">Did that game really happen that way? Check a log from this server or any other.</p>
      </header>
      <label class={dragging ? "drop-zone dragging" : "drop-zone"}>
        <img src={scroll} alt="" />
        <b>{waiting ? "Now drop its log here" : "Drop a log file here"}</b>
        <span class="button primary">Choose a file</span>
        <small class="muted">
          Add its receipt, if you have one. A replay page or a gathering’s archive works too. A log may be{" "}
          {MAX_MIB.log} MiB, and an archive {MAX_MIB.archive} MiB. It is checked and not kept.
        </small>
        <FileInput onFiles={check} />
      </label>
      {upload.busy && <Checking progress={progress} />}
      <Refusal>{upload.error}</Refusal>
      {checked && <Verdict verdict={checked.verdict} />}
      {archive && <ArchiveVerdict verdict={archive} />}
      {finding && <Finding finding={finding} />}
      {checked?.verdict.sound && checked.verdict.sealed && (
        <p class="verify-head small">
          There is nothing to replay yet: download the log again when the game is over. So far,{" "}
          <b>{checked.file.name}</b> has the head <code>{checked.verdict.head}</code>
        </p>
      )}
      <Checks />
      <KeptReceipts />
    </div>
  );
}

function Checking({ progress }: { progress: Wire["AuditProgress"] | "uploading" | null }) {
  if (!progress) return <Loading>Replaying every move…</Loading>;
  if (progress === "uploading") return <Loading>Sending the archive…</Loading>;
  return (
    <Loading>
      Replaying round {progress.checked + 1} of {progress.rounds}…
      <progress value={progress.checked} max={progress.rounds} aria-label="Rounds checked" />
    </Loading>
  );
}

function FileInput({ onFiles }: { onFiles(files: File[]): void }) {
  return (
    <input
      type="file"
      multiple
      class="sr-only"
      onChange={({ currentTarget: input }) => {
        onFiles([...(input.files ?? [])]);
        input.value = ""; // so that the same file, mended, can be chosen again
      }}
    />
  );
}

async function logAndReceipt(files: File[]): Promise<[File | undefined, File | undefined]> {
  const marks = await Promise.all(files.map(isReceipt));
  const logs = files.filter((_, index) => !marks[index]);
  const receipts = files.filter((_, index) => marks[index]);
  if (logs.length > 1 || receipts.length > 1) throw new Error("Choose one log and one receipt at a time.");
  return [logs[0], receipts[0]];
}

const isZip = async (file: File) => (await file.slice(0, 4).text()) === "PK\x03\x04";

/** Only a first sorting: the server reads the file. Without its NULs, UTF-16 reads well enough. */
async function isReceipt(file: File): Promise<boolean> {
  if (file.size > MAX_RECEIPT_KIB * 2 ** 10) return false;
  const text = (await file.text()).replaceAll("\0", "");
  return /"(signature|head)"/.test(text) && !text.includes('"action"');
}

function Checks() {
  return (
    <dl class="verify-checks small">
      <div>
        <dt>The chain</dt>
        <dd>Each event holds the hash of the one before, so none can be changed or dropped unseen.</dd>
      </div>
      <div>
        <dt>The rules</dt>
        <dd>
          Every move is played again, and must have the results that the log claims. Grades and hints are
          solved again.
        </dd>
      </div>
      <div>
        <dt>The receipt</dt>
        <dd>
          Anyone can invent a legal game. A receipt is the server's signature on the one that it really
          hosted.
        </dd>
      </div>
    </dl>
  );
}

interface UploadedProps {
  checked: Checked;
  game: string;
  onReset(): void;
  /** Shown with the verdict. */
  children: ComponentChildren;
}

function Uploaded({ checked, game, onReset, children }: UploadedProps) {
  const variant = variantWith(checked.verdict.rules ?? "");
  const { data: board, error } = useBoard(variant);
  // On a narrow screen the side panel falls below the board, and the verdict must not go with it.
  const sideBySide = useMedia("(width >= 64rem)");
  const verdict = (
    <>
      <Verdict verdict={checked.verdict} />
      {children}
    </>
  );
  if (error) return <MissingCode />;
  if (!board) return <Loading />;
  return (
    <FileViewer
      title={roomTitle({ game, variant: variant?.name })}
      board={board}
      log={checked}
      players={NO_NAMES}
      notice={!sideBySide && verdict}
      audit={sideBySide && verdict}
      tools={() => (
        <div class="stack small">
          <p class="verify-head">
            <b>{checked.file.name}</b> {checked.verdict.sound ? "has the head" : "is sound as far as"}{" "}
            <code>{checked.verdict.head}</code>
          </p>
          <button type="button" class="button small" onClick={onReset}>
            Verify another log
          </button>
        </div>
      )}
    />
  );
}

/** Takes files dropped anywhere on the page, and says whether one is being dragged over it. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onFiles([...(event.dataTransfer?.files ?? [])]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return dragging;
}
