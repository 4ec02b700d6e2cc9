import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useReducedMotion } from "../../sdk";

interface Spot {
  x: number;
  y: number;
  width: number;
}

const GLIDE = { duration: 420, easing: "cubic-bezier(0.3, 0.9, 0.4, 1)" };

/**
 * Whenever `moment` changes, each `data-critter` under `root` glides from where it last stood: from the hand
 * to an area, from area to area, or along the queue.
 */
export function useGlide(root: RefObject<HTMLElement | null>, moment: unknown): void {
  const still = useReducedMotion();
  const last = useRef({ moment, spots: new Map<string, Spot>() });

  useLayoutEffect(() => {
    if (still || !root.current) return;
    const origin = root.current.getBoundingClientRect();
    const spots = new Map<string, Spot>();
    for (const element of root.current.querySelectorAll<HTMLElement>("[data-critter]")) {
      // A dialog has critters of its own, and a preview's are not there yet.
      if (element.closest("dialog") !== root.current.closest("dialog") || element.closest("[data-ghost]"))
        continue;
      const id = element.dataset.critter!;
      const { x, y, width } = element.getBoundingClientRect();
      const spot = { x: x - origin.x, y: y - origin.y, width };
      spots.set(id, spot);
      const from = last.current.spots.get(id);
      if (from && moment !== last.current.moment) glide(element, from, spot);
    }
    last.current = { moment, spots };
  });
}

/** The picture inside moves, so that its holder can still be measured mid-flight. */
function glide(holder: Element, from: Spot, to: Spot): void {
  if (Math.hypot(from.x - to.x, from.y - to.y) < 8 || to.width === 0) return;
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  holder.firstElementChild?.animate({ transform: [start, "none"], transformOrigin: ["0 0", "0 0"] }, GLIDE);
}
