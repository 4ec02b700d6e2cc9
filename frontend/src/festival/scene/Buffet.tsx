import { useId } from "../../sdk";
import { FoodArt } from "../art/FoodArt";
import { Candle, Teapot } from "../art/tableware";
import type { Food, State } from "../types";
import { FOODS } from "../words";

// Where each piece lies on a plate, as [across, up] in pieces. A bigger count is told by its number alone.
const PILE = [
  [0, 0],
  [-0.72, 0.08],
  [0.72, 0.08],
  [-0.38, 0.5],
  [0.38, 0.5],
  [-1.05, 0.52],
  [1.05, 0.52],
  [0, 0.95],
  [-0.7, 0.95],
  [0.7, 0.95],
] as const;

export function foodsOf({ features }: State): Food[] {
  const foods: Food[] = ["mushroom"];
  if (features.berries) foods.push("berry");
  if (features.poison) foods.push("poisonous");
  return foods;
}

interface Props {
  state: State;
  offered: Food;
  /** Null for a viewer who cannot act. */
  onOffer: ((food: Food) => void) | null;
}

/** The laid table. With more than one food, its plates are radio buttons that pick what to offer. */
export function Buffet({ state, offered, onOffer }: Props) {
  const group = useId();
  const foods = foodsOf(state);
  const choose = foods.length > 1 ? onOffer : null;
  const { mushrooms, berries, poisonous } = state.table;
  const counts: Record<Food, number> = { mushroom: mushrooms, berry: berries, poisonous };
  const Plate = choose ? "label" : "div";

  return (
    <div
      class="fest-table"
      role={choose ? "radiogroup" : "group"}
      aria-label={choose ? "The table: food to offer" : "The table"}
    >
      <div class="fest-cloth" />
      {foods.length === 1 && <Teapot />}
      {foods.map((food) => (
        <Plate key={food} class="fest-plate" data-plate={food}>
          {choose && (
            <input type="radio" name={group} checked={food === offered} onChange={() => choose(food)} />
          )}
          <Pile food={food} count={counts[food]} />
          <span class="fest-count">
            {FOODS[food].label} <b>{counts[food]}</b>
          </span>
        </Plate>
      ))}
      {foods.length === 1 && <Candle />}
    </div>
  );
}

function Pile({ food, count }: { food: Food; count: number }) {
  return (
    <span class="fest-pile" data-spot={`plate-${food}`}>
      {PILE.slice(0, count).map(([across, up], index) => (
        <span key={index} style={{ "--across": across, "--up": up, zIndex: PILE.length - index }}>
          <FoodArt food={food} />
        </span>
      ))}
    </span>
  );
}
