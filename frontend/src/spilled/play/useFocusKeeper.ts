import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Where the keyboard starts each day: the first card, the Wait or Skip button, or the result. */
export function focusHome(root: HTMLElement | null): void {
  root?.querySelector<HTMLElement>("[data-home]")?.focus({ preventScroll: true });
}

/** With a card chosen, the keyboard goes on to the areas, or for a pick straight to its button. */
export function focusAfterCard(root: HTMLElement | null, picking: boolean): void {
  const choices = picking
    ? [".sp-prompt .primary"]
    : ['.sp-area-button[aria-pressed="true"]', '.sp-area-button[aria-disabled="false"]'];
  choices
    .map((selector) => root?.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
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

/** Escape in a dialog is that dialog's own. */
export const cancels = (press: KeyboardEvent) =>
  press.key === "Escape" && !(press.target as Element).closest("dialog");

/** Left and right arrows move between the controls that match `selector`. */
export function stepSideways(press: KeyboardEvent, selector: string): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
  const current = press.currentTarget as HTMLElement;
  if (!step || press.altKey || press.metaKey) return;
  press.preventDefault();
  const controls = [...(current.closest(".sp-board")?.querySelectorAll<HTMLElement>(selector) ?? [])];
  controls.at((controls.indexOf(current) + step) % controls.length)?.focus();
}
