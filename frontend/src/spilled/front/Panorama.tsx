import { Landscape } from "../art/Landscape";
import { Mushrooms } from "../art/Mushrooms";
import { Portrait } from "../art/Portrait";
import { Harvest, MushroomIcon } from "../art/symbols";
import { Glyph } from "../../sdk";
import type { Summary } from "../types";
import "./panorama.css";

type Areas = Omit<Summary["areas"][number], "name">[];

const POSTER: Areas = [
  { art: "beach", mushrooms: 11, spilled: 11, critters: ["penguin"] },
  { art: "canyon", mushrooms: 12, spilled: 12, critters: ["bear"] },
  { art: "jungle", mushrooms: 10, spilled: 10, critters: ["frog"] },
];

/** Three areas in one picture. Without `areas` it is the game's poster. */
export function Panorama({ areas }: { areas?: Areas }) {
  return (
    <div class="sp-panorama" data-poster={!areas || undefined} aria-hidden="true">
      {(areas ?? POSTER).map(({ art, mushrooms, spilled, critters }, index) => (
        <div key={index}>
          <Landscape art={art} />
          <Mushrooms spilled={spilled} left={mushrooms} />
          {areas && <b>{mushrooms > 0 ? [<MushroomIcon />, mushrooms] : <Glyph name="check" />}</b>}
          {mushrooms === 0 && <Harvest />}
          <span class="sp-panorama-critters">
            {critters.map((critter, place) => (
              <Portrait key={place} art={critter} />
            ))}
          </span>
        </div>
      ))}
    </div>
  );
}
