import { useEffect, useMemo, useState } from "preact/hooks";
import { useReducedMotion } from "../../sdk";
import type { Fact } from "../types";
import { framesOf, type Frame } from "./frames";
import type { Scene } from "./scene";

export interface Day {
  /** Tells this day from any other that may be shown. */
  key: string;
  morning: Scene;
  facts: Fact[];
}

export interface Playback {
  /** Null once the day has played out, or when motion is reduced. */
  frame: Frame | null;
  skip(): void;
}

/** Plays a day once. A newer one cuts it short, so the picture never falls behind the game. */
export function usePlayback(day: Day | null): Playback {
  const still = useReducedMotion();
  const frames = useMemo(() => (day && !still ? framesOf(day.morning, day.facts) : []), [day?.key, still]);
  const [progress, setProgress] = useState({ frames, index: 0 });
  const index = progress.frames === frames ? progress.index : 0;
  const frame = frames[index] ?? null;

  useEffect(() => {
    if (!frame) return;
    const timer = setTimeout(() => setProgress({ frames, index: index + 1 }), frame.milliseconds);
    return () => clearTimeout(timer);
  }, [frame]);

  return { frame, skip: () => setProgress({ frames, index: frames.length }) };
}
