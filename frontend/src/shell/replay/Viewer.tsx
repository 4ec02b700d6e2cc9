import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Eyes, Standing, Step, View } from "../../sdk/contract";
import type { HostedBoard } from "../boards/host";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { botsAmong, entryFor, namer, spoken } from "../lib/words";
import { ONLOOKER } from "../room/onlooker";
import { Stage } from "../boards/Stage";
import { EventList } from "./EventList";
import { Moment } from "./Moment";
import { usePlayback } from "./playback";
import type { Steps } from "./reel";
import { Transport } from "./Transport";
import { ViewChoice, type Views } from "./views";
import "../room/room.css";
import "./replay.css";

/** Scrubbing passes many events; only the one that it rests on is read out and put in the address. */
const SETTLE_MS = 200;

export interface ViewerProps {
  title: string;
  /** Null when there is no server to ask. */
  room: string | null;
  board: HostedBoard;
  /** The whole log, so that a step's index is its `seq`. */
  steps: Steps;
  /** Whose view `steps` hold. */
  eyes: Eyes;
  /** The others on offer, if the game had secrets and is over. */
  views?: Views;
  players: Wire["SeatName"][];
  /** What the game was to the viewer, if they finished it. */
  standing?: Standing;
  /** The event to open on. By default, it is the first that has a board. */
  start?: number;
  autoplay?: boolean;
  /** Whether it was a gathering's table. */
  gathered?: boolean;
  onRest?(seq: number): void;
  /** A control beside the title. */
  action?: ComponentChildren;
  /** Above the board, for what must be seen first even on a phone. */
  notice?: ComponentChildren;
  /** Only the board and its controls. */
  compact?: boolean;
  audit?: ComponentChildren;
  tools?(seq: number): ComponentChildren;
}

/** The replay of any log: a room's, an uploaded file's or an exported one. */
export function Viewer({
  title,
  room,
  board,
  steps,
  eyes,
  views,
  players,
  standing,
  start,
  autoplay,
  gathered,
  onRest,
  action,
  notice,
  compact,
  audit,
  tools,
}: ViewerProps) {
  const playback = usePlayback(steps, board, start, autoplay);
  const { at } = playback;
  const nameOf = useMemo(() => namer(players), [players]);
  const step = steps[at]!;
  const abandoned = useMemo(() => board.abandoned(steps), [board, steps]);
  const entryOf = (one: Step<View>) => entryFor(one, board, nameOf);
  const entry = entryOf(step);

  const place = `${at} ${views?.chosen ?? "all"}`;
  const rested = useRef(place);
  useLayoutEffect(() => {
    if (rested.current === place) return;
    const timer = setTimeout(() => {
      rested.current = place;
      announce(`Event ${at}${abandoned.has(at) ? ", abandoned" : ""}. ${spoken(entry)}`);
      onRest?.(at);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [place]);

  function choose(chosen: Eyes) {
    playback.go(at); // so that the other view is drawn at once, with nothing to animate
    views?.choose(chosen);
  }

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
        {views && <ViewChoice {...views} choose={choose} nameOf={nameOf} />}
        <Stage
          key={eyes}
          {...ONLOOKER}
          board={board}
          room={room}
          seq={at}
          state={step.after}
          steps={playback.watched}
          eyes={eyes}
          live={false}
          isBot={botsAmong(players)}
          nameOf={nameOf}
          here={step.after.seats}
          now={() => Date.parse(step.event.at)}
          standing={standing}
          gathered={gathered}
        />
        <Transport playback={playback} title={entry.title} abandoned={abandoned} />
        {!compact && <Moment event={step.event} entry={entry} abandoned={abandoned.has(at)} />}
      </div>
      {!compact && (
        <div class="room-side">
          {audit}
          <EventList steps={steps} playback={playback} abandoned={abandoned} entryOf={entryOf} />
          {tools?.(at)}
          <p class="replay-keys muted small">
            <kbd>←</kbd> <kbd>→</kbd> step, ten with <kbd>Shift</kbd>. <kbd>Space</kbd> plays. <kbd>Home</kbd>{" "}
            and <kbd>End</kbd> jump.
          </p>
        </div>
      )}
    </div>
  );
}
