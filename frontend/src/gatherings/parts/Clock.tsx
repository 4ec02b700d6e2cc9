import { useEffect } from "preact/hooks";
import { announce } from "../../sdk/lib/announce";
import { useCountdown } from "../../sdk/lib/countdown";
import { minutes } from "../lib/words";
import type { Now, Place } from "../types";

const HURRY = 30;

/** The time left in the round, if it has a limit. */
export function Clock({ place: { status, latest }, now }: { place: Place; now: Now }) {
  const left = useCountdown(status === "playing" ? (latest?.ends_at ?? null) : null, now);
  const hurry = left !== null && left <= HURRY;
  useEffect(() => {
    if (hurry && left > 0) announce(`${left} seconds left in this round.`);
  }, [hurry]);

  if (left === null) return null;
  return (
    <span class="ga-clock" role="timer" aria-label="Time left" data-hurry={hurry || undefined}>
      {minutes(left)}
    </span>
  );
}

/** Counts down to the playlist's next round, if that starts by itself. */
export function NextUp({ place: { next_at, round }, now }: { place: Place; now: Now }) {
  const left = useCountdown(next_at, now);
  if (left === null) return null;
  return (
    <span role="timer">
      Round {round + 1} starts in <b class="ga-figure">{minutes(left)}</b>
    </span>
  );
}
