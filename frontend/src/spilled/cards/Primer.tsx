import { BasketIcon, MushroomIcon, TimeIcon } from "../art/symbols";
import { Glyph } from "../../sdk";
import "./gallery.css";

const FROM_THE_QUEUE = "Choose one of two cards. The other goes to the back of the queue.";

/** The game in four lines. `choosing` says where each day's critter comes from. */
export function Primer({ choosing = FROM_THE_QUEUE }: { choosing?: string }) {
  return (
    <ul class="sp-primer">
      <li>
        <MushroomIcon />
        <p>
          <b>Clear all three areas in 7 days.</b> An area holds up to 3 critters, and is gone once it is
          cleared.
        </p>
      </li>
      <li>
        <Glyph name="sun" />
        <p>
          <b>Send one critter a day.</b> {choosing}
        </p>
      </li>
      <li>
        <BasketIcon />
        <p>
          <b>Baskets</b> are how many mushrooms a critter gathers each day. The bar under an area is its{" "}
          <b>forecast</b>: what will still be gathered there this week if you send nobody else.
        </p>
      </li>
      <li>
        <TimeIcon />
        <p>
          <b>Time</b> is how many days it stays. Traits bend both numbers, and that is the puzzle.
        </p>
      </li>
    </ul>
  );
}
