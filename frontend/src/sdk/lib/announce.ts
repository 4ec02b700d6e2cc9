const KEPT = 12;

let region: HTMLElement | null = null;

/** A live region must exist before it changes, or screen readers miss the first message. */
export function prepareAnnouncer(): HTMLElement {
  if (!region) {
    region = document.createElement("div");
    region.id = "announcer";
    region.className = "sr-only";
    region.setAttribute("aria-live", "polite");
    document.body.append(region);
  }
  return region;
}

/** Has a screen reader say `text` once it has finished what it is saying. */
export function announce(text: string): void {
  const list = prepareAnnouncer();
  const line = document.createElement("p");
  line.textContent = text;
  list.append(line);
  if (list.childElementCount > KEPT) list.firstElementChild?.remove();
}
