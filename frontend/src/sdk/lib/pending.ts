// Marks the control that was just pressed, until the work that it started is done. It asks nothing of whoever
// drew the control, so it serves a package's board as well as our own pages.

const PRESSES = ["pointerdown", "pointerup", "click", "dblclick", "keydown", "input", "drop"];
const CONTROLS = "button, a[href], input, select, textarea, summary, [role=button], [tabindex='0']";
/** Work that starts later than this after a press is not put down to it. */
const PRESS_MS = 100;

// An outline shows in forced colours too, and moves nothing. The layer puts it above any style for the focus.
const STYLE = `@layer pending {
  [data-pending]:not(body) {
    outline: var(--pending-outline, 4px dotted var(--blue)) !important;
    cursor: progress !important;
  }
}`;

let sheet: CSSStyleSheet;
let pressed: Element | undefined;
/** How many answers each marked control awaits. */
const awaited = new WeakMap<Element, number>();

/** The app calls this once, as it starts. */
export function watchPresses(): void {
  sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  document.adoptedStyleSheets.push(sheet);
  let timer: number | undefined;
  for (const type of PRESSES) addEventListener(type, note, true);

  function note(press: Event) {
    const path = press.composedPath().filter((target) => target instanceof Element);
    pressed = path.find((element) => element.matches(CONTROLS)) ?? path[0];
    clearTimeout(timer);
    timer = setTimeout(() => (pressed = undefined), PRESS_MS);
  }
}

/** Gives the control that was just pressed, if any was, a `data-pending` attribute until `work` settles. */
export function markPressed<T>(work: Promise<T>): Promise<T> {
  const control = pressed;
  if (!control) return work;
  const root = control.getRootNode();
  if (root instanceof ShadowRoot && !root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets.push(sheet);
  count(control, 1);
  return work.finally(() => count(control, -1));
}

function count(control: Element, change: number): void {
  const answers = (awaited.get(control) ?? 0) + change;
  awaited.set(control, answers);
  control.toggleAttribute("data-pending", answers > 0);
}
