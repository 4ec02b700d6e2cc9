// A festival as the lobby and history show it.
import { Vignette } from "../art/Vignette";
import type { Food, Summary } from "../types";
import { counted } from "../../sdk";

const SHOWN_OF_EACH = 4;

export function Thumbnail({ summary }: { summary: Summary }) {
  const { faces, table } = summary;
  const some = (food: Food, count: number) => Array<Food>(Math.min(count, SHOWN_OF_EACH)).fill(food);
  const foods = [
    ...some("mushroom", table.mushrooms),
    ...some("berry", table.berries),
    ...some("poisonous", table.poisonous),
  ];
  return <Vignette faces={faces} foods={foods} />;
}

export function caption(summary: Summary): string {
  const { title, outcome, closed, forages_left, guests, content, meals } = summary;
  if (outcome) return `${title}, ${outcome} with ${content} of ${guests} content`;
  if (closed) return `${title}, ${counted(meals, "meal")} served`;
  if (forages_left !== null) return `${title}, ${counted(forages_left, "forage")} left`;
  return `${title}, ${content} of ${guests} content`;
}
