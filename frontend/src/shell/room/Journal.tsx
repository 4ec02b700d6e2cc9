import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Step, View } from "../../sdk/contract";
import { announce } from "../../sdk/lib/announce";
import { replayPath } from "../../sdk/lib/rooms";
import { entryFor, spoken } from "../lib/words";
import { ownEyes, useHistory } from "../live/history";
import { seatColour } from "../../sdk/ui/Avatar";
import type { RoomContext } from "./context";

const ENTRIES = 60;

export function Journal({ table }: { table: RoomContext }) {
  const { steps, error } = useHistory(table.connection, ownEyes(table.room), ENTRIES);
  const oldest = steps[0]?.event.seq ?? 0;
  useAnnouncements(table);

  return (
    <section class="panel journal" aria-labelledby="journal-title">
      <h2 id="journal-title">Journal</h2>
      <div class="scroller" role="group" aria-label="Journal entries, newest first" tabIndex={0}>
        {steps.length === 0 && <p class="muted small">{error?.message ?? "Turning the pages…"}</p>}
        <ol class="entries" reversed>
          {steps.toReversed().map((step) => (
            <Entry key={step.event.seq} step={step} table={table} />
          ))}
        </ol>
        {oldest > 0 && (
          <a class="small" href={replayPath(table.room.id, oldest - 1)}>
            Earlier events are in the replay
          </a>
        )}
      </div>
    </section>
  );
}

function Entry({ step, table: { board, nameOf } }: { step: Step<View>; table: RoomContext }) {
  return useMemo(() => {
    const { title, lines = [], minor } = entryFor(step, board, nameOf);
    const { id, seat, action } = step.event;
    const byServer = id === null && action.type !== "create" && action.type !== "join";
    return (
      <li
        class={minor ? "entry minor" : "entry"}
        style={{ "--seat": byServer ? "var(--line-strong)" : seatColour(seat) }}
      >
        <b>{title}</b>
        {lines.map((line) => (
          <p>{line}</p>
        ))}
      </li>
    );
  }, [step, board, nameOf]);
}

/** Reads out each step that happens while the page is open. */
function useAnnouncements({ steps, room, board, nameOf }: RoomContext): void {
  const announced = useRef(room.seq);
  useEffect(() => {
    if (steps.length === 0) announced.current = room.seq;
    for (const step of steps) {
      if (step.event.seq <= announced.current) continue;
      // A newcomer's name arrives just after their event.
      if (!room.players.some((player) => player.seat === step.event.seat)) break;
      const entry = entryFor(step, board, nameOf);
      if (!entry.toldToActor || step.event.seat !== room.seat) announce(spoken(entry));
      announced.current = step.event.seq;
    }
  }, [steps, room.players]);
}
