// The server's forecast, in words: what the placed critters will still gather if nobody else is played.
import type { Position } from "../types";
import { areaName, type Cast } from "./names";
import { listed } from "../../sdk";

export type Outlook = Pick<Position, "areas" | "forecast">;

/** The mushrooms that an area would be left with at the end of the week. */
export const shortfall = ({ areas, forecast }: Outlook, index: number) =>
  areas[index]!.mushrooms - forecast[index]!;

export const shortfallInWords = (short: number) => (short > 0 ? `${short} short` : "enough");

/** Of the areas that are not cleared yet. */
export function forecastInWords(cast: Cast, board: Outlook): string {
  const parts = board.areas.flatMap(({ mushrooms }, index) =>
    mushrooms > 0 ? `${shortfallInWords(shortfall(board, index))} at ${areaName(cast, index)}` : [],
  );
  return `Forecast for the week: ${listed(parts)}.`;
}
