// However long a key is held, or however quickly a button is clicked twice, the player meant it once.
import { useRef } from "preact/hooks";
import { DOUBLE_TAP_MS, isRepeat, isTap } from "../../sdk/lib/repeats";

/** A held Enter would press the control again and again, and then each one that the focus moves on to. */
export function ignoreHeldEnter(): void {
  const ignore = (press: KeyboardEvent) => {
    if (press.repeat && press.key === "Enter" && !(press.target instanceof HTMLTextAreaElement))
      press.preventDefault();
  };
  addEventListener("keydown", ignore, { capture: true });
}

const DOUBLE_CLICK_MS = 500;

/** Once a click has called `act`, the rest of its double or triple click goes nowhere, whatever is under it. */
export function useOncePerClick<Action, Result>(act: (action: Action) => Promise<Result>) {
  const times = useRef({ clicked: -Infinity, acted: -Infinity }).current;
  return {
    act(action: Action): Promise<Result> {
      times.acted = times.clicked;
      return act(action);
    },
    onClickCapture(click: MouseEvent): void {
      if (!isRepeat(click)) times.acted = -Infinity;
      if (click.timeStamp - times.acted < (isTap(click) ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS)) {
        click.preventDefault();
        click.stopPropagation();
      } else times.clicked = click.timeStamp;
    },
  };
}
