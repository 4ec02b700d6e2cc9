import "../styles/art.css";
import type { Food } from "../types";
import { Clearing } from "./Clearing";
import { FriendFigure } from "./Figure";
import { FoodArt } from "./FoodArt";

interface Props {
  /** The satisfaction of each guest. */
  faces: readonly number[];
  foods: readonly Food[];
}

/** A festival in miniature: guests behind a laid table. */
export function Vignette({ faces, foods }: Props) {
  return (
    <div class="fest-vignette" aria-hidden="true">
      <Clearing />
      <div class="fest-vignette-guests">
        {faces.map((satisfaction, index) => (
          <FriendFigure key={index} look={index} satisfaction={satisfaction} />
        ))}
      </div>
      <div class="fest-vignette-table fest-cloth">
        {foods.map((food, index) => (
          <FoodArt key={index} food={food} />
        ))}
      </div>
    </div>
  );
}
