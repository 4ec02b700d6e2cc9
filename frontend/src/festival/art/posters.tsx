import { Poster } from "../../sdk/Poster";
import type { Food } from "../types";
import { Scenery, Swags } from "./Clearing";
import { FriendFigure } from "./Figure";
import { FoodArt } from "./FoodArt";

// The painter reads no stylesheet of the app's.
const DAYLIGHT = `.fest-stars,.fest-glow{fill:none}.fest-sun{fill:#ffe38a}.fest-hills{fill:#bfdcb4}
  .fest-far-wood{fill:#8fc096}.fest-grass{fill:#a9cf74}.fest-lantern{fill:#f29b38}
  .fest-string{fill:none;stroke:#6b4423;stroke-width:1.5}`;

const FACES = [0, 2, 3, 1, 3];
const FOODS: Food[] = ["mushroom", "berry", "mushroom", "mushroom", "berry", "mushroom"];

const poster = (title: string, line: string) => (
  <Poster title={title} line={line}>
    <style>{DAYLIGHT}</style>
    <rect width="1200" height="630" fill="#bfe2ea" />
    <g transform="translate(-900 -20) scale(2)">
      <Scenery />
    </g>
    <g transform="scale(2)">
      <Swags />
    </g>
    {FACES.map((satisfaction, look) => (
      <svg x={75 + look * 200} y="165" width="250" height="250">
        <FriendFigure look={look} satisfaction={satisfaction} />
      </svg>
    ))}
    <pattern id="cloth" width="56" height="56" patternUnits="userSpaceOnUse">
      <rect width="56" height="56" fill="#fff8ea" />
      <path d="M14 0v56" stroke="#cf3f2c" stroke-width="28" opacity=".38" />
      <path d="M0 14h56" stroke="#cf3f2c" stroke-width="28" opacity=".38" />
    </pattern>
    <rect x="40" y="396" width="1120" height="160" rx="36" fill="url(#cloth)" />
    {FOODS.map((food, index) => (
      <svg x={55 + index * 200} y="352" width="90" height="90" stroke-width="1.5">
        <FoodArt food={food} />
      </svg>
    ))}
  </Poster>
);

export default {
  festival: poster("Mushroom Festival", "Forage for one table, and feed every guest"),
  feast: poster("Feast", "Everyone chooses at once, and each knows a secret"),
};
