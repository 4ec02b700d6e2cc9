import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog, Glyph, useBeats, useReducedMotion } from "../../sdk";
import { daySequence, withNewcomer } from "../scene/frames";
import { Stage } from "../scene/Stage";
import { useGlide } from "../scene/useGlide";
import { findFact, type AnyState, type Review } from "../types";
import { choiceName } from "../words/names";

const PAUSE = 900;

interface Props {
  state: AnyState;
  review: Pick<Review, "opening" | "solution">;
  onClose(): void;
}

/** Plays a winning line day by day. Stepping by hand stops it running on. */
export function SolutionDialog({ state, review: { opening, solution }, onClose }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const still = useReducedMotion();
  const [{ shown, forwards }, setPlace] = useState({ shown: 0, forwards: true });
  const [running, setRunning] = useState(!still);
  const boardAfter = (days: number) => solution[days - 1]?.board ?? opening;
  const latest = solution[shown - 1];
  const morning = withNewcomer(state.cards, boardAfter(shown - 1), latest?.facts ?? []);
  const played = latest && findFact(latest.facts, "played");
  const { beat: frame } = useBeats(
    latest && forwards ? [daySequence(String(shown), morning, latest.facts)] : [],
  );
  useGlide(root, frame ?? shown);

  useEffect(() => {
    if (!running || frame || shown === solution.length) return;
    const timer = setTimeout(() => setPlace({ shown: shown + 1, forwards: true }), PAUSE);
    return () => clearTimeout(timer);
  }, [running, frame, shown]);

  function step(by: number) {
    setRunning(false);
    if (shown + by >= 0 && shown + by <= solution.length) setPlace({ shown: shown + by, forwards: by > 0 });
  }

  return (
    <Dialog title="A solution" onClose={onClose}>
      <div ref={root} class="sp-frame">
        <Stage
          game={state}
          scene={frame?.scene ?? boardAfter(shown)}
          ahead={boardAfter(shown)}
          phase={frame?.phase}
        />
      </div>
      <div class="sp-stepper">
        <button
          type="button"
          class="button round"
          aria-label="Previous day"
          aria-disabled={shown === 0}
          onClick={() => step(-1)}
        >
          <Glyph name="back" />
        </button>
        <p role="status">
          {latest
            ? `Day ${boardAfter(shown - 1).day}: ${played ? choiceName(state, played.critter, played.area) : "waiting"}`
            : opening.day > 1
              ? `The morning of day ${opening.day}`
              : "The deal"}
        </p>
        <button
          type="button"
          class="button round"
          aria-label="Next day"
          aria-disabled={shown === solution.length}
          onClick={() => step(1)}
        >
          <Glyph name="next" />
        </button>
      </div>
    </Dialog>
  );
}
