import shield from "icon:shield";
import { FoodArt } from "../art/FoodArt";
import type { State } from "../types";
import { Craving, Heart } from "./GuestCard";

/** A key to the scene's symbols, the rules in brief, and the host's way out. */
export function Footer({ state, onClose }: { state: State; onClose: (() => void) | null }) {
  const { features, forages, odds } = state;
  return (
    <div class="fest-footer">
      <ul class="fest-key" aria-label="Key">
        {features.tastes && (
          <li>
            <Craving likes="berries" /> Likes this; other food costs 1
          </li>
        )}
        {features.pets && (
          <li>
            <Heart /> Feed one and both gain
          </li>
        )}
        {features.poison && (
          <li>
            <img src={shield} alt="" /> Resists poison <FoodArt food="poisonous" />
          </li>
        )}
      </ul>
      <details>
        <summary>How to play</summary>
        <div class="stack small">
          <p>
            Everyone plays at once. Forage to put food on the table, then choose a guest to feed. Each meal
            they like takes them a step from hungry to content, and a content guest eats no more.
          </p>
          {forages && (
            <p>
              The team shares {forages.total} forages. You win when every guest is content, and lose when the
              forages are gone and nothing on the table can help.
            </p>
          )}
          {features.trees && <p>A mushroom hides under one tree, drawn afresh at each search.</p>}
          {features.poison && (
            <p>
              Of the mushrooms found, {odds.poison.times} in {odds.poison.out_of} is poisonous. Only an animal
              with a shield can eat one, and to that animal it is just a mushroom.
            </p>
          )}
          <p>Keys, while you are in the scene: {keys(state).join(", ")}.</p>
        </div>
      </details>
      {onClose && (
        <button type="button" class="button small" onClick={onClose}>
          Close the festival
        </button>
      )}
    </div>
  );
}

function keys({ features, forages }: State): string[] {
  return [
    features.trees ? "1, 2 and 3 search the trees" : "F forages",
    features.berries && "B searches the bush",
    (features.berries || features.poison) && "N picks the next food",
    !forages && "I invites",
  ].filter((key) => typeof key === "string");
}
