import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useReducedMotion } from "../../sdk";
import type { FestivalStep } from "../types";
import { CUE_MS, cuesFor, FLIGHT_MS, type Cue } from "./cues";
import { useNewSteps } from "./useNewSteps";

// A bot can act far faster than anyone can watch.
const MOST_STEPS_AT_ONCE = 8;

interface Point {
  x: number;
  y: number;
}

export interface Showing {
  key: string;
  cue: Cue;
  seat: number;
  until: number;
  at: Point;
  from: Point;
}

/** The cues to draw now, placed relative to `layer`, which covers the scene. */
export function useCues(layer: RefObject<HTMLElement | null>, seq: number, steps: FestivalStep[]): Showing[] {
  const [showing, setShowing] = useState<Showing[]>([]);
  const lastSeen = useRef(new Map<string, Point>());
  const still = useReducedMotion();

  useNewSteps(seq, steps, (fresh) => {
    const measured = measureSpots(layer.current!);
    // A guest who has just left is waved off from where they stood.
    const spots = new Map([...lastSeen.current, ...measured]);
    lastSeen.current = measured;
    if (fresh.length === 0) return setShowing([]);

    const added = fresh.slice(-MOST_STEPS_AT_ONCE).map((step) => place(step, spots));
    if (!still) for (const { cue } of added.flat()) nudge(layer.current!, cue);
    // Guests shuffle along as others come and go, and their labels follow.
    const follow = (shown: Showing) => ({ ...shown, at: measured.get(shown.cue.spot) ?? shown.at });
    setShowing((old) => added.reduce(makeRoomFor, old.map(follow)));
  });

  useEffect(() => {
    const oldest = showing[0];
    if (!oldest) return;
    const drop = () => setShowing((old) => old.filter(({ until }) => until > oldest.until));
    const timer = setTimeout(drop, oldest.until - performance.now());
    return () => clearTimeout(timer);
  }, [showing]);

  return showing;
}

function place(step: FestivalStep, spots: Map<string, Point>): Showing[] {
  const { seq, seat } = step.event;
  const until = performance.now() + CUE_MS;
  return cuesFor(step).flatMap((cue) => {
    const at = spots.get(cue.spot);
    const from = cue.kind === "flight" ? spots.get(cue.from) : at;
    return at && from ? [{ key: `${seq} ${cue.kind} ${cue.spot}`, cue, seat, until, at, from }] : [];
  });
}

/** A new label replaces the old one on its spot, and a new search replaces the last hiding place. */
function makeRoomFor(old: Showing[], added: Showing[]): Showing[] {
  const taken = added.map(({ cue }) => cue.spot);
  const searched = taken.some((spot) => spot.startsWith("tree-"));
  const replaced = (cue: Cue) => taken.includes(cue.spot) || (searched && cue.kind === "hiding");
  return [...old.filter(({ cue }) => cue.kind === "flight" || !replaced(cue)), ...added];
}

function measureSpots(layer: HTMLElement): Map<string, Point> {
  const origin = layer.getBoundingClientRect();
  const spots = new Map<string, Point>();
  for (const element of layer.parentElement!.querySelectorAll<HTMLElement>("[data-spot]")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    spots.set(element.dataset.spot!, { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y });
  }
  return spots;
}

/** Rustles a plant that was searched, and makes a guest hop or shudder as the food lands. */
function nudge(layer: HTMLElement, { kind, spot }: Cue): void {
  const element = layer.parentElement!.querySelector(`[data-spot="${spot}"]`);
  const shake = { rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] };
  const hop = { translate: ["0 0", "0 -10%", "0 0"] };
  const landing = { duration: 400, delay: FLIGHT_MS };
  if (kind === "deed") element?.querySelector(".fest-plant")?.animate(shake, 450);
  if (kind === "loss") element?.animate(shake, landing);
  if (kind === "gain" || kind === "love") element?.animate(hop, landing);
}
