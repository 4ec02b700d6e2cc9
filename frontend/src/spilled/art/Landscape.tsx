import "./art.css";
import { Beach, Canyon, Jungle } from "./landscapes/classic";
import { Cave, Desert, Mountain } from "./landscapes/stony";
import { Forest, Meadow, River, Swamp } from "./landscapes/green";

const LANDSCAPES = new Map(
  Object.entries({
    beach: Beach,
    canyon: Canyon,
    jungle: Jungle,
    cave: Cave,
    desert: Desert,
    forest: Forest,
    meadow: Meadow,
    mountain: Mountain,
    river: River,
    swamp: Swamp,
  }),
);

/** Fills its positioned parent. An unknown name gets a meadow. */
export function Landscape({ art }: { art: string }) {
  const Scenery = LANDSCAPES.get(art) ?? Meadow;
  return (
    <span class="sp-landscape">
      <svg viewBox="0 0 300 400" preserveAspectRatio="xMidYMin slice" aria-hidden="true">
        <Scenery />
      </svg>
    </span>
  );
}
