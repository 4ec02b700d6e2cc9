import { Clearing } from "../../art/Clearing";
import { Birch, Bramble, Bush, Oak, Pine, Raspberry } from "../../art/plants";
import type { Spot } from "../types";
import { amountsLeft, named, sizeOf, spotLabel } from "../words/labels";
import { Food } from "./pieces";
import { Target, type Scene } from "./Target";

const PLANTS = new Map(
  Object.entries({
    oak: Oak,
    birch: Birch,
    pine: Pine,
    bramble: Bramble,
    bilberry: Bush,
    raspberry: Raspberry,
  }),
);

/** The six spots, each signed with all that the viewer can deduce of it. */
export function Wood({ scene }: { scene: Scene }) {
  return (
    <div class="feast-wood" role="group" aria-label="The wood">
      <Clearing />
      {scene.state.spots.map((spot) => {
        const Plant = PLANTS.get(spot.picture) ?? (spot.crop === "berries" ? Bush : Oak);
        const amounts = amountsLeft(spot);
        return (
          <Target
            key={spot.id}
            scene={scene}
            choice={{ kind: "forage", spot: spot.id }}
            class="feast-spot"
            verb="Forage at the"
            label={spotLabel(spot)}
            hotkey={String(spot.id + 1)}
          >
            <span class="feast-growth" data-bare={amounts.at(-1) === 0 || undefined}>
              <Plant />
              <Food crop={spot.crop} poisonous={spot.poisonous} />
              {spot.crop === "mushrooms" && <Safety spot={spot} />}
            </span>
            <span class="feast-sign">
              <b>{named(spot)}</b>
              <small>{scene.state.ending ? `had ${spot.taken + amounts[0]!}` : sizeOf(spot)}</small>
              <strong data-sure={amounts.length === 1}>{stock(amounts)}</strong>
            </span>
          </Target>
        );
      })}
    </div>
  );
}

function stock(amounts: number[]): string {
  if (amounts.length === 1) return amounts[0] ? `${amounts[0]} left` : "empty";
  return `${amounts[0]} ${amounts.length === 2 ? "or" : "to"} ${amounts.at(-1)}`;
}

function Safety({ spot: { poisonous } }: { spot: Spot }) {
  return (
    <span class="feast-safety" data-poisonous={String(poisonous)}>
      {poisonous === null ? "poison?" : poisonous ? "poison!" : "safe"}
    </span>
  );
}
