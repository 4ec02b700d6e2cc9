import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action, Outcome, Scene, View } from "../../sdk/contract";
import { markPressed } from "../../sdk/lib/pending";
import type { BoardProps } from "../../sdk/preact";
import { Refusal } from "../../sdk/ui/states";
import { useOncePerClick } from "../lib/presses";
import { isMatch } from "../lib/match";
import { Countdown } from "./Countdown";
import { inPlay, type HostedBoard } from "./host";
import { Mounted } from "./Mounted";
import { Ranking } from "./Ranking";
import { WaitingRoom } from "./WaitingRoom";

/** Mounts a game's board and keeps it drawn: in a room, a replay or a stream. */
export function Stage({
  board,
  state,
  steps,
  pending,
  act,
  now,
  waitingNote,
  ...rest
}: BoardProps & { board: HostedBoard; waitingNote?: ComponentChildren }) {
  const { seq, live, nameOf, addBot } = rest;
  const stage = useRef<HTMLDivElement>(null);
  const latest = useRef({ act, now, seq });
  latest.current = { act, now, seq };
  const drawn = useRef(seq);
  const seating = useRef<Promise<Outcome> | null>(null);
  const [refusal, setRefusal] = useState<{ detail: string; seq: number } | null>(null);
  const once = useOncePerClick((action: Action) => showingRefusal(latest.current.act(action)));
  // Many boards rebuild their elements at each drawing, which would lose the mark and the focus of the control
  // that was pressed. So only one that looks at the pending actions is drawn again for them.
  const readsPending = useRef(false);
  const timed = useRef(false);
  useFirstScreen(stage);

  const { waiting_room: waiting, deadline = null } = isMatch(state) ? state : ({} as Partial<View>);
  const playing = state.status === "playing";
  timed.current ||= deadline !== null;

  async function showingRefusal(sent: Promise<Outcome>): Promise<Outcome> {
    if (board.module.showsRefusals || !live) return sent;
    setRefusal(null);
    const outcome = await sent;
    if (!outcome.ok) setRefusal({ detail: outcome.detail, seq: latest.current.seq });
    return outcome;
  }

  function scene(): Scene {
    const facts = steps.flatMap(({ event }) => (event.seq > drawn.current ? event.facts : []));
    drawn.current = seq;
    return {
      ...rest,
      // A copy, so that a board which sorts a list in place cannot spoil the replay.
      ...structuredClone({ view: state, facts }),
      steps: steps.flatMap((step) => inPlay(step) ?? []),
      get pending() {
        readsPending.current = true;
        return structuredClone(pending);
      },
      // Two quick presses seat one bot.
      addBot:
        addBot &&
        (() =>
          markPressed(
            (seating.current ??= showingRefusal(addBot()).finally(() => (seating.current = null))),
          )),
    };
  }

  return (
    <div ref={stage} class="stage" onClickCapture={once.onClickCapture}>
      {isMatch(state) && !playing && (waiting || !board.module.showsResults) && (
        <Ranking {...rest} state={state} />
      )}
      {waiting && playing && (
        <WaitingRoom {...rest} {...waiting} note={waitingNote} state={state} act={act} />
      )}
      {timed.current && playing && live && !board.module.showsCountdown && (
        <Countdown deadline={deadline} now={now} />
      )}
      {!waiting && (
        <Mounted
          mount={board.module.mount}
          styles={board.styles}
          tools={{ act: once.act, now: () => latest.current.now() }}
          props={scene}
          changes={[
            state,
            steps.length,
            nameOf,
            fingerprint(rest),
            fingerprint(readsPending.current ? pending : []),
          ]}
        />
      )}
      <Refusal>{refusal?.seq === seq ? refusal.detail : null}</Refusal>
    </div>
  );
}

/** Functions are made anew at each render, so only whether they are there counts as a change. */
const fingerprint = (props: object) =>
  JSON.stringify(props, (_, value) => (typeof value === "function" ? true : value));

/** Gives the board `--first-screen`: the height that it can have without scrolling, whatever stands above it. */
function useFirstScreen(stage: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = stage.current!;
    const measure = () => {
      const top = Math.ceil(element.getBoundingClientRect().top + scrollY);
      element.style.setProperty("--first-screen", `calc(100svh - ${top}px - 4px)`);
    };
    measure();
    // Measuring resizes what is observed, so it waits for the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element.parentElement!);
    return () => observer.disconnect();
  }, []);
}
