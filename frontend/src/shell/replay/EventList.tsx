import { useLayoutEffect, useRef } from "preact/hooks";
import type { JournalEntry, Step, View } from "../../sdk/contract";
import type { Playback } from "./playback";
import type { Steps } from "./reel";

/** Only this many events on each side of the cursor are drawn, however long the log. */
const REACH = 40;

interface Props {
  steps: Steps;
  playback: Playback;
  abandoned: Set<number>;
  entryOf(step: Step<View>): JournalEntry;
}

export function EventList({ steps, playback: { at, last, go }, abandoned, entryOf }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const first = Math.max(0, at - REACH);
  const final = Math.min(last, at + REACH);

  useLayoutEffect(() => {
    const list = box.current;
    const row = list?.querySelector<HTMLElement>("[aria-current=step]");
    if (!list || !row) return;
    // scrollIntoView would move the page too, and take the board out of sight.
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
    if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
  }, [at]);

  return (
    <section class="panel events" aria-labelledby="events-title">
      <h2 id="events-title">Events</h2>
      <div class="scroller" ref={box}>
        {first > 0 && (
          <button type="button" class="button quiet small" tabIndex={-1} onClick={() => go(first - 1)}>
            Earlier events
          </button>
        )}
        <ol class="event-rows">
          {steps.slice(first, final + 1).map((step) => {
            const { seq, hash } = step.event;
            return (
              <li key={seq}>
                <button
                  type="button"
                  class={abandoned.has(seq) ? "event-row abandoned" : "event-row"}
                  aria-current={seq === at ? "step" : undefined}
                  tabIndex={seq === at ? 0 : -1}
                  onClick={() => go(seq)}
                >
                  <span class="event-number">{seq}</span>
                  <span class="event-title">
                    <span>{entryOf(step).title}</span> {abandoned.has(seq) && <em>abandoned</em>}
                  </span>
                  <code>{hash.slice(0, 6)}</code>
                </button>
              </li>
            );
          })}
        </ol>
        {final < last && (
          <button type="button" class="button quiet small" tabIndex={-1} onClick={() => go(final + 1)}>
            Later events
          </button>
        )}
      </div>
    </section>
  );
}
