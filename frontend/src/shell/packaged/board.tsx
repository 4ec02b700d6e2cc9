// Fits a package's plain ES module into the shell.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BoardProps, GameBoard } from "../game";
import type { View } from "../../sdk/contract";
import { useTask } from "../../sdk/lib/async";
import { Refusal } from "../../sdk/ui/states";
import type { BoardModule, Scene } from "./seam";

const STEP_MS = 1_000;

export async function packagedBoard(moduleUrl: string, css: string): Promise<GameBoard> {
  const module: BoardModule = await import(moduleUrl);
  // The Content-Security-Policy forbids a <style>, but not a constructed sheet.
  const sheet = await new CSSStyleSheet().replace(css);
  return {
    Board: (props) => <Mounted module={module} sheet={sheet} {...props} />,
    describe({ event }, nameOf) {
      const [title, ...lines] = event.facts.flatMap(
        (fact) => guarded(() => module.describe?.(fact, nameOf)) || [],
      );
      return title ? { title, lines } : null;
    },
    expected: (state) => guarded(() => module.expected?.(state)) ?? undefined,
    duration: () => STEP_MS,
  };
}

type Props = BoardProps<View> & { module: BoardModule; sheet: CSSStyleSheet };

function Mounted({ module, sheet, ...props }: Props) {
  const { state, seq, steps, seat, eyes, nameOf, isBot, invite } = props;
  const host = useRef<HTMLDivElement>(null);
  const draw = useRef<(scene: Scene) => void>(null);
  const drawn = useRef(seq);
  const [refusal, setRefusal] = useState<{ detail: string; seq: number } | null>(null);
  const latest = useRef(props);
  latest.current = props;

  const seating = useTask();

  async function act(action: { type: string }) {
    setRefusal(null);
    const outcome = await latest.current.act(action);
    if (!outcome.ok && latest.current.live) setRefusal({ detail: outcome.detail, seq: latest.current.seq });
    return outcome;
  }

  useLayoutEffect(() => {
    // The shadow root keeps the board's class names and the shell's apart, whatever either comes to use.
    const root = host.current!.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    const life = new AbortController();
    draw.current = module.mount(root.appendChild(document.createElement("div")), {
      act,
      signal: life.signal,
    });
    return () => life.abort();
  }, []);

  useLayoutEffect(() => {
    const facts = steps.flatMap(({ event }) => (event.seq > drawn.current ? event.facts : []));
    drawn.current = seq;
    const playAgain = props.playAgain && (() => latest.current.playAgain?.());
    const addBot = props.addBot && (() => void seating.run(async () => latest.current.addBot?.()));
    // A copy, so that a board which sorts a list in place cannot spoil the replay.
    draw.current?.({
      ...structuredClone({ view: state, facts }),
      seat,
      eyes,
      nameOf,
      isBot,
      playAgain,
      addBot,
      invite,
    });
  }, [state, seq, seat, eyes, nameOf]);

  return (
    <div class="stack">
      <div ref={host} />
      <Refusal>{refusal?.seq === seq ? refusal.detail : seating.error}</Refusal>
    </div>
  );
}

/** These calls are made outside the stage, where a fault would take the whole page with it. */
function guarded<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    reportError(error);
  }
}
