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

/**
 * Once a click has called `act`, the second half of its double click goes nowhere, whatever is under it by then.
 * Fingers do tap in runs, so they may press the same thing again as soon as it has answered.
 */
export function useOncePerClick<Action, Result>(act: (action: Action) => Promise<Result>) {
  const last = useRef({ control: null as Element | null, acted: false, answered: false });
  return {
    act(action: Action): Promise<Result> {
      const click = last.current;
      click.acted = true;
      return act(action).finally(() => (click.answered = true));
    },
    onClickCapture(click: MouseEvent): void {
      const control = (click.target as Element).closest("button");
      const touch = click instanceof PointerEvent && click.pointerType === "touch";
      const meant = touch && last.current.answered && control === last.current.control;
      if (click.detail === 2 && last.current.acted && !meant) {
        click.preventDefault();
        click.stopPropagation();
      }
      last.current = { control, acted: false, answered: false };
    },
  };
}
