import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const STEP_PERCENT = 3;
const SMALLEST_PERCENT = 40;

/** For a page that nobody can scroll. Boards are sized in rems, so a smaller root font makes any of them fit. */
export function useShrinkToFit(content: RefObject<HTMLElement | null>, wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    const [element, { style }] = [content.current!, document.documentElement];
    let percent = 100;
    let frame = 0;

    // One step a frame, as a board may measure itself in between.
    function fit() {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        if (element.getBoundingClientRect().bottom <= innerHeight || percent <= SMALLEST_PERCENT) return;
        style.fontSize = `${(percent -= STEP_PERCENT)}%`;
        fit();
      });
    }

    function startAgain() {
      style.fontSize = `${(percent = 100)}%`;
      fit();
    }

    const observer = new ResizeObserver(fit);
    observer.observe(element);
    addEventListener("resize", startAgain);
    return () => {
      observer.disconnect();
      removeEventListener("resize", startAgain);
      cancelAnimationFrame(frame);
      style.fontSize = "";
    };
  }, [wanted]);
}
