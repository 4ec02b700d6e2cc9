import { useEffect, useMemo, useState } from "preact/hooks";
import { useReducedMotion } from "../../sdk";
import type { HandsProps } from "../types";
import { beatsOf, type Beat } from "./beats";

export interface Telling {
  /** Null once the picture has caught up with the game. */
  beat: Beat | null;
  /** Catches up at once. */
  skip(): void;
}

/** Tells each step in turn, however quickly bots made them. A replay tells only the one under its cursor. */
export function useTelling({ steps, live }: HandsProps): Telling {
  const still = useReducedMotion();
  const [told, setTold] = useState<string | null>(null);
  const untold = steps.slice(steps.findIndex(({ event }) => event.hash === told) + 1);
  const step = useMemo(
    () => (live ? untold : untold.slice(-1)).find((one) => beatsOf(one, still).length > 0),
    [steps, told, still],
  );
  const beats = useMemo(() => (step ? beatsOf(step, still) : []), [step?.event.hash, still]);
  const [progress, setProgress] = useState({ beats, index: 0 });
  const index = progress.beats === beats ? progress.index : 0;
  const beat = beats[index] ?? null;

  useEffect(() => {
    if (!beat || !step) return;
    const next = () =>
      index + 1 < beats.length ? setProgress({ beats, index: index + 1 }) : setTold(step.event.hash);
    const timer = setTimeout(next, beat.milliseconds);
    return () => clearTimeout(timer);
  }, [beat]);

  // After a jump, a replay may come to the same step again.
  useEffect(() => {
    if (steps.length === 0) setTold(null);
  }, [steps.length]);

  return { beat, skip: () => setTold(steps.at(-1)?.event.hash ?? null) };
}
