import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameBoard, NameOf, Standing, Step, TableState } from "../game";
import { announce } from "../lib/announce";
import { entryFor, spoken } from "../lib/words";
import { Stage } from "../room/Stage";
import { EventList } from "./EventList";
import { Moment } from "./Moment";
import { usePlayback } from "./playback";
import type { Steps } from "./reel";
import { Transport } from "./Transport";
import "../room/room.css";
import "./replay.css";

/** Scrubbing passes many events; only the one that it rests on is read out and put in the address. */
const SETTLE_MS = 200;

interface Props {
  title: string;
  /** Null when there is no server to ask. */
  room: string | null;
  board: GameBoard;
  /** The whole log, so that a step's index is its `seq`. */
  steps: Steps;
  nameOf: NameOf;
  /** What the game was to the viewer, if they finished it. */
  standing?: Standing;
  start?: number;
  onRest?(seq: number): void;
  /** A control beside the title. */
  action?: ComponentChildren;
  /** Above the board, for what must be seen first even on a phone. */
  notice?: ComponentChildren;
  audit: ComponentChildren;
  tools?(seq: number): ComponentChildren;
}

const refuse = async () => ({ ok: false, code: "replay", detail: "This is a replay." }) as const;

/** The replay of any log: a room's, an uploaded file's or an exported one. */
export function Viewer({
  title,
  room,
  board,
  steps,
  nameOf,
  standing,
  start = 0,
  onRest,
  action,
  notice,
  audit,
  tools,
}: Props) {
  const playback = usePlayback(steps, board, start);
  const { at } = playback;
  const step = steps[at]!;
  const abandoned = useMemo(() => board.abandoned?.(steps) ?? new Set<number>(), [board, steps]);
  const entryOf = (one: Step<TableState>) => entryFor(one, board, nameOf);
  const entry = entryOf(step);

  const rested = useRef(at);
  useLayoutEffect(() => {
    if (rested.current === at) return;
    const timer = setTimeout(() => {
      rested.current = at;
      announce(`Event ${at}${abandoned.has(at) ? ", abandoned" : ""}. ${spoken(entry)}`);
      onRest?.(at);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [at]);

  return (
    <div class="room replay" data-seq={at}>
      <div class="room-main">
        <div class="room-head">
          <h1>{title}</h1>
          <span class="tag info">Replay</span>
          {abandoned.has(at) && <span class="tag room-notes">Abandoned attempt</span>}
          {action}
        </div>
        {notice}
        <Stage
          board={board}
          room={room}
          seq={at}
          state={step.after}
          steps={playback.watched}
          seat={null}
          eyes="all"
          live={false}
          isBot={() => false}
          nameOf={nameOf}
          here={step.after.seats}
          now={() => Date.parse(step.event.at)}
          act={refuse}
          playAgain={null}
          addBot={null}
          invite={null}
          openTable={null}
          standing={standing}
        />
        <Transport playback={playback} title={entry.title} abandoned={abandoned} />
        <Moment event={step.event} entry={entry} abandoned={abandoned.has(at)} />
      </div>
      <div class="room-side">
        {audit}
        <EventList steps={steps} playback={playback} abandoned={abandoned} entryOf={entryOf} />
        {tools?.(at)}
        <p class="replay-keys muted small">
          <kbd>←</kbd> <kbd>→</kbd> step, ten with <kbd>Shift</kbd>. <kbd>Space</kbd> plays. <kbd>Home</kbd>{" "}
          and <kbd>End</kbd> jump.
        </p>
      </div>
    </div>
  );
}

/** The event that a link names with `at`, or the first. */
export function linkedMoment(query: string): number {
  const at = new URLSearchParams(query).get("at") ?? "";
  return /^\d+$/.test(at) ? Number(at) : 0;
}
