import type { RefObject } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import type { BoardProps, GameBoard } from "../game";
import type { View } from "../../sdk/contract";
import { useOncePerClick } from "../lib/presses";
import { Failure } from "../../sdk/ui/states";

/** A game's board. If it fails, the page around it keeps working. */
export function Stage({ board: { Board }, ...props }: BoardProps<View> & { board: GameBoard }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  const { act, onClickCapture } = useOncePerClick(props.act);
  const stage = useRef<HTMLDivElement>(null);
  useFirstScreen(stage);
  return (
    <div ref={stage} class="stage" onClickCapture={onClickCapture}>
      {error ? <Failure error={error} retry={retry} /> : <Board {...props} act={act} />}
    </div>
  );
}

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
