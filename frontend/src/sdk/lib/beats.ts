import { useEffect, useMemo, useState } from "preact/hooks";
import { useReducedMotion } from "./media";

/** Something that happened, to be shown as a few timed pictures. */
export interface Sequence<Beat> {
  /** Tells it from every other sequence. */
  key: string;
  /** `still` is true if the viewer has asked for less motion. */
  beats(still: boolean): Beat[];
}

/**
 * Plays each sequence once, in order. `beat` is null when all have been played or skipped. To let a new
 * sequence cut the last one short, pass only the newest.
 */
export function useBeats<Beat extends { milliseconds: number }>(
  queue: Sequence<Beat>[],
): { beat: Beat | null; skip(): void } {
  const still = useReducedMotion();
  const newest = queue.at(-1)?.key ?? null;
  const [played, setPlayed] = useState<string | null>(null);
  const waiting = queue.slice(queue.findIndex(({ key }) => key === played) + 1);
  const current = useMemo(() => waiting.find((one) => one.beats(still).length > 0), [newest, played, still]);
  const beats = useMemo(() => current?.beats(still) ?? [], [current?.key, still]);
  const [progress, setProgress] = useState({ beats, index: 0 });
  const index = progress.beats === beats ? progress.index : 0;
  const beat = beats[index] ?? null;

  useEffect(() => {
    if (!beat || !current) return;
    const next = () =>
      index + 1 < beats.length ? setProgress({ beats, index: index + 1 }) : setPlayed(current.key);
    const timer = setTimeout(next, beat.milliseconds);
    return () => clearTimeout(timer);
  }, [beat]);

  // A jump empties the queue. After it, a replay may come to the same sequence again.
  if (newest === null && played !== null) setPlayed(null);

  return { beat, skip: () => setPlayed(newest) };
}

export const durationOf = (beats: { milliseconds: number }[]) =>
  beats.reduce((total, beat) => total + beat.milliseconds, 0);
