// A feast as the lobby and history show it.
import { Vignette } from "../../art/Vignette";
import type { Food } from "../../types";
import { counted } from "../../../sdk";
import type { Summary } from "../types";

const MOST_DISHES = 8;

export function FeastThumbnail({ summary: { faces, meals } }: { summary: Summary }) {
  const dish = (_: unknown, index: number): Food => (index % 2 ? "berry" : "mushroom");
  return <Vignette faces={faces} foods={Array.from({ length: Math.min(meals, MOST_DISHES) }, dish)} />;
}

export function feastCaption(summary: Summary): string {
  const { title, guided, outcome, closed, stars, round, rounds, content, guests } = summary;
  const feast = guided ? `${title}, guided` : title;
  if (outcome === "won") return `${feast}, won with ${counted(stars, "star")}`;
  if (outcome || closed) return `${feast}, ${outcome ?? "ended"} with ${content} of ${guests} fed`;
  return `${feast}, round ${round} of ${rounds}`;
}
