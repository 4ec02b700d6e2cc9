// A festival as the lobby and history show it.
import { Vignette } from "./art/Vignette";
import { feastCaption, FeastThumbnail } from "./feast/front/listing";
import { isFeast, type Summary as FeastSummary } from "./feast/types";
import type { Food, Summary } from "./types";
import { counted } from "../sdk";

const SHOWN_OF_EACH = 4;

export function Thumbnail({ summary }: { summary: Record<string, unknown> }) {
  if (isFeast(summary)) return <FeastThumbnail summary={summary as FeastSummary} />;
  const { faces, table } = summary as Summary;
  const some = (food: Food, count: number) => Array<Food>(Math.min(count, SHOWN_OF_EACH)).fill(food);
  const foods = [
    ...some("mushroom", table.mushrooms),
    ...some("berry", table.berries),
    ...some("poisonous", table.poisonous),
  ];
  return <Vignette faces={faces} foods={foods} />;
}

export function caption(summary: Record<string, unknown>): string {
  if (isFeast(summary)) return feastCaption(summary as FeastSummary);
  const { title, outcome, closed, forages_left, guests, content, meals } = summary as Summary;
  if (outcome) return `${title}, ${outcome} with ${content} of ${guests} content`;
  if (closed) return `${title}, ${counted(meals, "meal")} served`;
  if (forages_left !== null) return `${title}, ${counted(forages_left, "forage")} left`;
  return `${title}, ${content} of ${guests} content`;
}
