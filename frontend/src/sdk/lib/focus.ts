import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Where the keyboard starts on a board: whatever it marks with `data-home`. */
export function focusHome(root: HTMLElement | null): void {
  root?.querySelector<HTMLElement>("[data-home]")?.focus({ preventScroll: true });
}

/** When the control that had the focus disappears, the focus goes home instead of to the top of the page. */
export function useFocusKeeper(root: RefObject<HTMLElement | null>): void {
  const focused = useRef<Element | null>(null);

  useEffect(() => {
    const note = ({ target }: FocusEvent) => {
      focused.current = target instanceof Element && root.current?.contains(target) ? target : null;
    };
    addEventListener("focusin", note);
    return () => removeEventListener("focusin", note);
  }, []);

  useLayoutEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body) {
      focusHome(root.current);
    }
  });
}
