import { useEffect, useRef, useState } from "preact/hooks";
import { seatColour, useReducedMotion } from "../../shell";
import { FoodArt } from "../art/FoodArt";
import type { Props } from "../types";
import { CUE_MS, cuesFor, FLIGHT_MS, type Cue } from "./cues";
import { Heart } from "./GuestCard";
import { useNewSteps } from "./useNewSteps";

// A bot can act far faster than anyone can watch.
const MOST_STEPS_AT_ONCE = 8;

interface Point {
  x: number;
  y: number;
}

interface Placed {
  cue: Cue;
  at: Point;
  from: Point;
}

interface Showing {
  id: number;
  seat: number;
  until: number;
  cues: Placed[];
}

/** Food in flight, and tags that say who did what. All of it is also told in words elsewhere. */
export function Effects({ seq, steps, seat, nameOf }: Pick<Props, "seq" | "steps" | "seat" | "nameOf">) {
  const layer = useRef<HTMLDivElement>(null);
  const lastSeen = useRef(new Map<string, Point>());
  const [showing, setShowing] = useState<Showing[]>([]);
  const still = useReducedMotion();

  useNewSteps(seq, steps, (fresh) => {
    const measured = measureSpots(layer.current!);
    // A guest who has just left is waved off from where they stood.
    const spots = new Map([...lastSeen.current, ...measured]);
    lastSeen.current = measured;
    if (fresh.length === 0) return setShowing([]);

    const added = fresh.slice(-MOST_STEPS_AT_ONCE).map((step) => ({
      id: step.event.seq,
      seat: step.event.seat,
      until: performance.now() + CUE_MS,
      cues: cuesFor(step).flatMap((cue) => place(cue, spots)),
    }));
    if (!still) for (const { cue } of added.flatMap(({ cues }) => cues)) nudge(layer.current!, cue);
    setShowing((old) => added.reduce(makeRoomFor, old).slice(-MOST_STEPS_AT_ONCE));
  });

  useEffect(() => {
    const oldest = showing[0];
    if (!oldest) return;
    const drop = () => setShowing((old) => old.filter(({ until }) => until > oldest.until));
    const timer = setTimeout(drop, oldest.until - performance.now());
    return () => clearTimeout(timer);
  }, [showing]);

  return (
    <div ref={layer} class="fest-effects" aria-hidden="true" style={{ "--flight": `${FLIGHT_MS}ms` }}>
      {showing.flatMap((step) =>
        step.cues.map(({ cue, at, from }) => (
          <span
            key={`${step.id} ${cue.kind} ${cue.spot}`}
            class={`fest-cue fest-cue-${cue.kind}`}
            style={{
              "--x": `${at.x}px`,
              "--y": `${at.y}px`,
              "--dx": `${from.x - at.x}px`,
              "--dy": `${from.y - at.y}px`,
              "--seat": seatColour(step.seat),
            }}
          >
            <CueBody cue={cue} actor={step.seat === seat ? "You" : nameOf(step.seat)} />
          </span>
        )),
      )}
    </div>
  );
}

function CueBody({ cue, actor }: { cue: Cue; actor: string }) {
  switch (cue.kind) {
    case "flight":
      return <FoodArt food={cue.food} />;
    case "deed":
      return (
        <>
          <bdi>{actor}</bdi> {cue.text}
        </>
      );
    case "hiding":
      return (
        <>
          <FoodArt food="mushroom" />
          <b>It was here</b>
        </>
      );
    case "gain":
      return <>+1</>;
    case "loss":
      return <>Yuck!</>;
    case "love":
      return (
        <>
          <Heart /> +1
        </>
      );
  }
}

/** A new label replaces the old one on its spot, and a new search replaces the last hiding place. */
function makeRoomFor(old: Showing[], added: Showing): Showing[] {
  const taken = new Set(added.cues.map(({ cue }) => cue.spot));
  const searched = [...taken].some((spot) => spot.startsWith("tree-"));
  const stays = ({ cue }: Placed) =>
    cue.kind === "flight" || !(taken.has(cue.spot) || (searched && cue.kind === "hiding"));
  return [...old.map((step) => ({ ...step, cues: step.cues.filter(stays) })), added];
}

function place(cue: Cue, spots: Map<string, Point>): Placed[] {
  const at = spots.get(cue.spot);
  const from = cue.kind === "flight" ? spots.get(cue.from) : at;
  return at && from ? [{ cue, at, from }] : [];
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
function nudge(layer: HTMLElement, cue: Cue): void {
  const spot = layer.parentElement!.querySelector(`[data-spot="${cue.spot}"]`);
  const shake = { rotate: ["0deg", "-7deg", "6deg", "-3deg", "0deg"] };
  const landing = { duration: 400, delay: FLIGHT_MS };
  if (cue.kind === "deed") spot?.querySelector(".fest-leaves")?.animate(shake, 450);
  if (cue.kind === "loss") spot?.animate(shake, landing);
  if (cue.kind === "gain" || cue.kind === "love")
    spot?.animate({ translate: ["0 0", "0 -14%", "0 0"] }, landing);
}
