// Tells the second half of a double click or a double tap from a press of its own. A browser counts a mouse's
// clicks in `detail`, but iOS gives every tap a count of 1, so taps are judged here by time and place.

export const DOUBLE_TAP_MS = 300;
const FINGER_WIDTH_PX = 30;

/** For each click that a finger or a pen made: whether it repeats the one before. */
const taps = new WeakMap<Event, boolean>();

export const isTap = (click: MouseEvent) => taps.has(click);

export const isRepeat = (click: MouseEvent) => taps.get(click) ?? click.detail > 1;

/** The app calls this once, as it starts. */
export function watchTaps(): void {
  // Safari's click does not say what made it, but the pointerdown before it does.
  let touched = false;
  let last: MouseEvent | undefined;
  addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType !== "mouse"), true);
  addEventListener("keydown", () => (touched = false), true);
  addEventListener("click", note, true);

  function note(click: MouseEvent) {
    if (!touched) return;
    touched = false; // a label passes the same tap on to its control, as a second click
    taps.set(click, last !== undefined && follows(click, last));
    last = click;
  }
}

const follows = (tap: MouseEvent, last: MouseEvent) =>
  tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < FINGER_WIDTH_PX;
