import { useEffect, useState } from "preact/hooks";
import type { HostedBoard } from "../boards/host";
import { isMatch } from "../lib/match";
import type { Steps } from "./reel";

const STEPS_KEPT = 24;
const FIRST_PAUSE_MS = 400;

export interface Playback {
  at: number;
  last: number;
  playing: boolean;
  /** The steps that led here one at a time, for the board to animate. */
  watched: Steps;
  go(seq: number): void;
  toggle(): void;
}

interface Position {
  at: number;
  /** Where the latest jump landed. */
  from: number;
  /** Where autoplay began, or null while it is off. */
  playingFrom: number | null;
}

/** A cursor over a log. At the end of a live game it moves with it; anywhere else, new events leave it alone. */
export function usePlayback(steps: Steps, board: HostedBoard, start?: number, autoplay = false): Playback {
  const last = steps.length - 1;
  const begun = Math.max(
    0,
    steps.findIndex(({ after }) => !(isMatch(after) && after.waiting_room)),
  );
  const clamp = (seq: number) => Math.max(0, Math.min(seq, last));
  const [position, setPosition] = useState<Position>({
    at: clamp(start ?? begun),
    from: clamp(start ?? begun),
    playingFrom: autoplay ? clamp(start ?? begun) : null,
  });
  const [knownLast, setKnownLast] = useState(last);
  const at = clamp(position.at);
  const playing = position.playingFrom !== null && at < last;

  useEffect(() => {
    setKnownLast(last);
    setPosition((now) => (now.at === knownLast ? { ...now, at: last, playingFrom: null } : now));
  }, [last]);

  useEffect(() => {
    if (!playing) return;
    const pause = at === position.playingFrom ? FIRST_PAUSE_MS : board.duration(steps[at]!);
    const timer = setTimeout(() => setPosition((now) => ({ ...now, at: now.at + 1 })), pause);
    return () => clearTimeout(timer);
  }, [playing, at]);

  function go(seq: number) {
    const to = clamp(seq);
    setPosition({ at: to, from: to === at + 1 ? position.from : to, playingFrom: null });
  }

  function toggle() {
    if (at === last) setPosition({ at: begun, from: begun, playingFrom: begun });
    else setPosition({ ...position, playingFrom: playing ? null : at });
  }

  const watched = steps.slice(Math.max(position.from, at - STEPS_KEPT) + 1, at + 1);
  return { at, last, playing, watched, go, toggle };
}
