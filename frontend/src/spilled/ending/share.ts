import { shareUrl } from "../../sdk";
import { WEEK } from "../types";
import { manner, type Standing } from "../words/labels";

/** A daily result that gives away no card, area or move. */
export function shareText(game: Standing): string {
  return [
    `Spilled Mushrooms ${game.daily}${game.difficulty ? ` (${game.difficulty})` : ""}`,
    `${weekInSquares(game)} ${game.status === "won" ? `Won on day ${game.day} ${manner(game)}` : "Out of time"}`,
    `${shareUrl("/daily")}${game.archive ? `?date=${game.daily}` : ""}`,
  ].join("\n");
}

export function weekInSquares(game: Pick<Standing, "day" | "status">): string {
  const last = game.status === "won" ? "🍄" : "🟥";
  return WEEK.map((day) => (day > game.day ? "⬜" : day < game.day ? "🟩" : last)).join("");
}
