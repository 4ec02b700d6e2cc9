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
