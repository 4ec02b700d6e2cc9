import scroll from "icon:scroll";
import { useEffect, useState } from "preact/hooks";
import type { Wire } from "../game";
import { api } from "../lib/api";
import { useTask } from "../lib/async";
import { titleOf, useBoard } from "../lib/catalogue";
import { useMedia } from "../lib/media";
import { navigate, useTitle } from "../lib/navigation";
import { FileViewer } from "../replay/FileViewer";
import { Verdict } from "../replay/Verdict";
import { Loading, MissingCode, Refusal } from "../ui/states";
import "./verify.css";

const MAX_MIB = 16;
const NO_NAMES: Wire["SeatName"][] = [];

type Checked = Wire["CheckedLog"] & { file: string };

export default function Verify() {
  useTitle("Verify a log");
  const [checked, setChecked] = useState<Checked | null>(null);
  const upload = useTask();

  function putAway() {
    // The fragment holds a place in the last log, which means nothing in the next.
    if (location.hash && checked) navigate(location.pathname, { replace: true });
    setChecked(null);
  }

  function check(file: File | undefined) {
    if (!file) return;
    void upload.run(async () => {
      putAway();
      if (file.size > MAX_MIB * 2 ** 20) throw new Error(`${file.name} is over the limit of ${MAX_MIB} MiB.`);
      setChecked({ ...(await api.post<Wire["CheckedLog"]>("audits", file)), file: file.name });
    });
  }

  const dragging = useDrop(check);
  const replaying = Boolean(checked?.reel.length);
  // The drop zone and the verdict are both at the top, and the button between them at the bottom.
  useEffect(() => void scrollTo(0, 0), [replaying]);
  if (checked?.game && replaying) {
    return <Uploaded checked={checked} game={checked.game} onReset={putAway} />;
  }
  return (
    <div class="verify stack">
      <header class="page-head">
        <h1>Verify a log</h1>
        <p class="muted">Did that game really happen that way? Check a log from this server or any other.</p>
      </header>
      <label class={dragging ? "drop-zone dragging" : "drop-zone"}>
        <img src={scroll} alt="" />
        <b>Drop a log file here</b>
        <span class="button primary">Choose a file</span>
        <small class="muted">
          A downloaded replay page works too. Up to {MAX_MIB} MiB. It is checked and not kept.
        </small>
        <input
          type="file"
          class="sr-only"
          onChange={({ currentTarget: input }) => {
            check(input.files?.[0]);
            input.value = ""; // so that the same file, mended, can be chosen again
          }}
        />
      </label>
      {upload.busy && <Loading>Replaying every move…</Loading>}
      <Refusal>{upload.error}</Refusal>
      {checked && <Verdict verdict={checked.verdict} />}
      {checked?.verdict.sound && checked.verdict.sealed && (
        <p class="verify-head small">
          There is nothing to replay yet: download the log again when the game is over. So far,{" "}
          <b>{checked.file}</b> has the head <code>{checked.verdict.head}</code>
        </p>
      )}
      <Checks />
    </div>
  );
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
        <dd>Every move is played again, and must be legal and have the results that the log claims.</dd>
      </div>
      <div>
        <dt>The head</dt>
        <dd>Anyone can invent a legal game. Compare the last hash with one that you trust.</dd>
      </div>
    </dl>
  );
}

function Uploaded({ checked, game, onReset }: { checked: Checked; game: string; onReset(): void }) {
  const { data: board, error } = useBoard(game);
  // On a narrow screen the side panel falls below the board, and the verdict must not go with it.
  const sideBySide = useMedia("(width >= 64rem)");
  const verdict = <Verdict verdict={checked.verdict} />;
  if (error) return <MissingCode />;
  if (!board) return <Loading />;
  return (
    <FileViewer
      title={titleOf(game)}
      board={board}
      log={checked}
      players={NO_NAMES}
      notice={!sideBySide && verdict}
      audit={sideBySide && verdict}
      tools={() => (
        <div class="stack small">
          <p class="verify-head">
            <b>{checked.file}</b> {checked.verdict.sound ? "has the head" : "is sound as far as"}{" "}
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

/** Takes a file dropped anywhere on the page, and says whether one is being dragged over it. */
function useDrop(onFile: (file: File | undefined) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onFile(event.dataTransfer?.files[0]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return dragging;
}
