import { WEEK } from "../types";
import { manner, type Standing } from "../words/labels";

/** A daily result that gives away no card, area or move. */
export function shareText(game: Standing): string {
  const won = game.status === "won";
  const week = WEEK.map((day) => (day > game.day ? "⬜" : day < game.day ? "🟩" : won ? "🍄" : "🟥")).join(
    "",
  );
  return [
    `Spilled Mushrooms ${game.daily}${game.difficulty ? ` (${game.difficulty})` : ""}`,
    `${week} ${won ? `Won on day ${game.day} ${manner(game)}` : "Out of time"}`,
    `${location.origin}/daily`,
  ].join("\n");
}
