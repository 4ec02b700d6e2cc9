import type { Summary } from "../types";
import { Panorama } from "./Panorama";

export function Thumbnail({ summary }: { summary: Record<string, unknown> }) {
  return <Panorama areas={(summary as Summary).areas} />;
}
