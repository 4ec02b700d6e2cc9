// What is drawn: a position, with marks for what has just happened to it. Facts carry their results,
// so they are copied in here, and no rule is ever worked out.
import type { Critter, Fact } from "../types";

export interface Figure extends Critter {
  arrived?: boolean;
  gathered?: number;
  change?: { baskets: number; time: number };
  resting?: boolean;
  leaving?: boolean;
  /** In a preview, the area that it will move to at night. */
  heading?: number;
}

export interface Place {
  kind: string;
  mushrooms: number;
  critters: Figure[];
  /** In a preview, the mushrooms that the day would leave. */
  after?: number;
}

export interface Scene {
  day: number;
  queue: Figure[];
  areas: Place[];
  /** The critter that has left the hand today. The queue closes up when the day is over. */
  played?: number;
}

/** The scene once `facts` have happened. Earlier marks are gone, as is whoever was leaving. */
export function advance(before: Scene, facts: Fact[]): Scene {
  const scene = unmarked(before);
  for (const fact of facts) mark(scene, fact);
  return scene;
}

/**
 * A whole day in one picture. Critters stand where they would gather, and do not age, so that each number is
 * the one that its reason gives.
 */
export function wholeDay(morning: Scene, facts: Fact[]): Scene {
  const scene = unmarked(morning);
  for (const fact of facts) {
    if (fact.type === "moved") figure(scene, fact.critter.id).heading = fact.area;
    else if (fact.type === "left") figure(scene, fact.critter.id).leaving = true;
    else if (fact.type !== "aged") mark(scene, fact);
  }
  const areas = scene.areas.map((area, index) => ({
    ...area,
    mushrooms: morning.areas[index]!.mushrooms,
    after: area.mushrooms,
  }));
  return { day: morning.day, queue: scene.queue, areas };
}

function unmarked({ day, queue, areas, played }: Scene): Scene {
  const plain = ({ id, kind, baskets, time }: Critter) => ({ id, kind, baskets, time });
  return {
    day,
    played,
    queue: queue.map(plain),
    areas: areas.map(({ kind, mushrooms, critters }) => ({
      kind,
      mushrooms,
      critters: critters.filter((critter) => !critter.leaving).map(plain),
    })),
  };
}

function mark(scene: Scene, fact: Fact): void {
  const place = (index: number) => scene.areas[index]!;
  switch (fact.type) {
    case "played":
      place(fact.area).critters.push({ ...figure(scene, fact.critter.id), arrived: true });
      scene.played = fact.critter.id;
      break;
    case "summoned":
      place(fact.area).critters.push({
        ...fact.critter,
        baskets: fact.baskets,
        time: fact.time,
        arrived: true,
      });
      break;
    case "changed": {
      const critter = figure(scene, fact.critter.id);
      critter[fact.stat] = fact.value;
      critter.change ??= { baskets: 0, time: 0 };
      critter.change[fact.stat] += fact.by;
      break;
    }
    case "gathered":
      figure(scene, fact.critter.id).gathered = fact.amount;
      place(fact.area).mushrooms = fact.mushrooms;
      break;
    case "idled":
      figure(scene, fact.critter.id).gathered = 0;
      break;
    case "cleared":
      for (const { id } of fact.critters) figure(scene, id).leaving = true;
      break;
    case "moved": {
      const mover = figure(scene, fact.critter.id);
      place(fact.origin).critters = place(fact.origin).critters.filter((critter) => critter !== mover);
      place(fact.area).critters.push(mover);
      break;
    }
    case "aged":
      figure(scene, fact.critter.id).time = fact.time;
      break;
    case "rested":
      figure(scene, fact.critter.id).resting = true;
      break;
    case "left":
      Object.assign(figure(scene, fact.critter.id), { leaving: true, time: 0 });
      break;
  }
}

function figure(scene: Scene, id: number): Figure {
  const everyone = [...scene.areas.flatMap((area) => area.critters), ...scene.queue];
  // A fact may name a critter that has just left. Its mark then goes on an object that is not drawn.
  return everyone.find((critter) => critter.id === id) ?? { id, kind: "", baskets: 0, time: 0 };
}
