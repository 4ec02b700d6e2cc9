import type { ComponentProps } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Glyph } from "../../sdk/ui/Glyph";
import type { Playback } from "./playback";

interface Props {
  playback: Playback;
  /** Words for the present event. */
  title: string;
  abandoned: Set<number>;
}

export function Transport({ playback, title, abandoned }: Props) {
  const { at, last, playing, go, toggle } = playback;
  const gaps = useMemo(() => runs(abandoned), [abandoned]);
  const along = (seq: number) => `${(100 * seq) / Math.max(last, 1)}%`;
  useKeys(playback);

  return (
    <div class="transport" role="group" aria-label="Replay controls">
      <div class="transport-buttons">
        <Key glyph="first" label="First event" off={at === 0} onClick={() => go(0)} />
        <Key glyph="back" label="Previous event" off={at === 0} onClick={() => go(at - 1)} />
        <button
          type="button"
          class="button primary round"
          aria-label={playing ? "Pause" : "Play"}
          onClick={toggle}
        >
          <Glyph name={playing ? "pause" : "play"} />
        </button>
        <Key glyph="next" label="Next event" off={at === last} onClick={() => go(at + 1)} />
        <Key glyph="last" label="Latest event" off={at === last} onClick={() => go(last)} />
      </div>
      <div class="scrubber">
        <div class="scrubber-track">
          <span class="scrubber-played" style={{ width: along(at) }} />
          {gaps.map(([first, final]) => (
            <span
              class="scrubber-abandoned"
              style={{ left: along(first - 1), width: along(final - first + 1) }}
            />
          ))}
        </div>
        <input
          type="range"
          aria-label="Event"
          aria-valuetext={`${at} of ${last}: ${title}`}
          min={0}
          max={last}
          value={at}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="transport-count">
        {at.toLocaleString("en")} / {last.toLocaleString("en")}
      </span>
    </div>
  );
}

interface KeyProps {
  glyph: ComponentProps<typeof Glyph>["name"];
  label: string;
  off: boolean;
  onClick(): void;
}

// A disabled button would drop the keyboard's focus on reaching either end.
function Key({ glyph, label, off, onClick }: KeyProps) {
  return (
    <button type="button" class="button quiet round" aria-label={label} aria-disabled={off} onClick={onClick}>
      <Glyph name={glyph} />
    </button>
  );
}

function useKeys({ at, last, go, toggle }: Playback): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const target = event.target as Element;
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (target.closest("input:not([type=range]), select, textarea, dialog")) return;
      const stride = event.shiftKey ? 10 : 1;
      const to = { ArrowLeft: at - stride, ArrowRight: at + stride, Home: 0, End: last }[event.key];
      if (to !== undefined) go(to);
      else if (event.key === " " && !target.closest("button, summary")) toggle();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** The first and last of each unbroken run of numbers. */
function runs(numbers: Set<number>): [number, number][] {
  const found: [number, number][] = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const run = found.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else found.push([number, number]);
  }
  return found;
}
