import { CardBack } from "../cards/CardBack";
import type { Summary } from "../types";
import { Panorama } from "./Panorama";

export function Thumbnail({ summary: { areas, places } }: { summary: Summary }) {
  return (
    <div class="sp-thumbnail">
      <Panorama areas={areas} />
      {places && (
        <span class="sp-fan">
          {Array.from({ length: places }, (_, place) => (
            <CardBack key={place} />
          ))}
        </span>
      )}
    </div>
  );
}
