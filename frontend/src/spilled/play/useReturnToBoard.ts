import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PuzzleProps } from "../types";

/** A retry finds players scrolled down to the post-mortem, so this brings the areas back into view. */
export function useReturnToBoard(root: RefObject<HTMLElement | null>, { state, live }: PuzzleProps): void {
  const over = state.status !== "playing";
  const wasOver = useRef(over);

  useEffect(() => {
    const resumed = live && wasOver.current && !over;
    wasOver.current = over;
    const board = root.current;
    const typing = document.activeElement instanceof HTMLInputElement;
    if (resumed && !typing && board && board.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  }, [over]);
}
