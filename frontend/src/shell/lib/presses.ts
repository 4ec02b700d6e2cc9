// However long a key is held, or however quickly a button is clicked twice, the player meant it once.
import { useRef } from "preact/hooks";

/** A held Enter would press the control again and again, and then each one that the focus moves on to. */
export function ignoreHeldEnter(): void {
  const ignore = (press: KeyboardEvent) => {
    if (press.repeat && press.key === "Enter" && !(press.target instanceof HTMLTextAreaElement))
      press.preventDefault();
  };
  addEventListener("keydown", ignore, { capture: true });
}

/** Once a click has called `act`, the second half of its double click goes nowhere, whatever is under it by then. */
export function useOncePerClick<Action, Result>(act: (action: Action) => Result) {
  const acted = useRef(false);
  return {
    act(action: Action): Result {
      acted.current = true;
      return act(action);
    },
    onClickCapture(click: MouseEvent): void {
      if (click.detail === 2 && acted.current) {
        click.preventDefault();
        click.stopPropagation();
      }
      acted.current = false;
    },
  };
}
