import { useEffect } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { counted, listed } from "../../sdk/lib/words";
import { Glyph } from "../../sdk/ui/Glyph";

const DRAWS = {
  none: "",
  sealed: "The random draws can be checked once the host closes the room.",
  checked: "Every random draw matches the revealed secret.",
};

type Props = { verdict: Wire["Verdict"] };

export function Verdict({ verdict }: Props) {
  if (verdict.cannot_check) return <CannotCheck reason={verdict.reason} rules={verdict.missing_rules} />;
  return verdict.sound && verdict.sealed ? <SoFar verdict={verdict} /> : <Judged verdict={verdict} />;
}

/** Nobody can re-run a game with secrets until its end reveals the key. */
function SoFar({ verdict }: Props) {
  useEffect(
    () => announce("The log is sound so far. Its moves can be checked when the game ends."),
    [verdict],
  );
  return (
    <div class="alert info verdict">
      <p>
        <b>Sound so far, and still sealed.</b> {counted(verdict.events, "event")}: the hashes chain, and
        everyone who acted had a seat. The deal, the moves and their results must wait until the game ends and
        reveals its key.
      </p>
    </div>
  );
}

/** For a log that this server cannot check, which may be either sound or unsound. */
export function CannotCheck({ reason, rules }: { reason: string | null; rules?: string | null }) {
  useEffect(() => announce("This server cannot check this log."), [reason]);
  return (
    <div class="alert info verdict">
      <p>
        <b>Cannot check: upgrade.</b> This log may well be sound, but it takes a newer Toadstool, or a game or
        version that this server lacks.{" "}
        {rules ? (
          <>
            Its moves can be checked only where the rules <code>{rules}</code> are installed.
          </>
        ) : (
          reason
        )}
      </p>
    </div>
  );
}

function Judged({ verdict }: Props) {
  const { sound, events, draws, line, reason, solved = [], trusted = [] } = verdict;
  useEffect(() => announce(sound ? "The audit passed." : `The audit failed. ${reason}`), [verdict]);
  return (
    <div class={sound ? "alert good verdict" : "alert bad verdict"}>
      <span class="verdict-seal">
        <Glyph name={sound ? "check" : "close"} />
      </span>
      {sound ? (
        <p>
          <b>This log is sound.</b> {counted(events, "event")}: the hashes chain, and the rules give the same
          facts. {DRAWS[draws]} {solved.length > 0 && `Solved again: ${listed(solved)}.`}{" "}
          {trusted.length > 0 && `Taken on trust: ${listed(trusted)}.`}
        </p>
      ) : (
        <p>
          <b>This log is not sound.</b> {line !== null && `Line ${line}: `}
          {reason} {events > 0 && `That leaves ${counted(events, "sound event")}.`}
        </p>
      )}
    </div>
  );
}
