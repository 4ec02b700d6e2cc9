import { useEffect } from "preact/hooks";
import { announce } from "../../sdk/lib/announce";
import { useCountdown } from "../../sdk/lib/countdown";
import "./match.css";

const HURRY = 5;

/** The time left until the game's deadline. It keeps its space between deadlines, so that the board stays put. */
export function Countdown({ deadline, now }: { deadline: number | null; now(): number }) {
  const left = useCountdown(deadline, now);
  useEffect(() => {
    if (left === HURRY) announce(`${HURRY} seconds left.`);
  }, [left]);

  return (
    <p class="countdown">
      {left !== null && (
        <span role="timer" aria-label="Time left" class={left <= HURRY ? "tag bad" : "tag info"}>
          {left ? `${asClock(left)} left` : "Time is up"}
        </span>
      )}
    </p>
  );
}

function asClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
