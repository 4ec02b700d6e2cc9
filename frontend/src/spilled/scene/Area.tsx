import type { ComponentChildren } from "preact";
import { capitalised, Glyph } from "../../sdk";
import { Landscape } from "../art/Landscape";
import { Mushrooms } from "../art/Mushrooms";
import { Harvest, MushroomIcon } from "../art/symbols";
import { areaFace, areaName, type Cast } from "../words/names";
import { Forecast } from "./Forecast";
import type { Place } from "./scene";
import { Token } from "./Token";

interface Props {
  cast: Cast;
  index: number;
  place: Place;
  spilled: number;
  short: number;
  shortBefore?: number;
  onInspect?(kind: string): void;
  children?: ComponentChildren;
}

export function Area({ cast, index, place, spilled, short, shortBefore, onInspect, children }: Props) {
  const face = areaFace(cast, index);
  const preview = place.after !== undefined;
  const free = place.mushrooms > 0 ? Math.max(0, face.room - place.critters.length) : 0;
  return (
    <div class="sp-area" role="group" aria-label={capitalised(areaName(cast, index))}>
      {children}
      <div class="sp-ground">
        <Landscape art={face.art} />
        <Mushrooms spilled={spilled} left={place.mushrooms} after={place.after} />
        <Count place={place} />
        {place.mushrooms === 0 && place.critters.length === 0 && <Harvest />}
        <ul class="sp-places">
          {place.critters.map((critter) => (
            <Token key={critter.id} cast={cast} critter={critter} preview={preview} onInspect={onInspect} />
          ))}
          {Array.from({ length: free }, (_, number) => (
            <li key={`free-${number}`} class="sp-free" aria-hidden="true" />
          ))}
        </ul>
      </div>
      <Forecast mushrooms={place.mushrooms} short={short} shortBefore={shortBefore} />
      <p class="sp-area-text">
        <b>{face.name}</b> {face.text.join(" ") || "No trait."}
      </p>
    </div>
  );
}

function Count({ place: { mushrooms, after = mushrooms } }: { place: Place }) {
  if (mushrooms === 0) {
    return (
      <p class="sp-cleared">
        <Glyph name="check" /> Cleared
      </p>
    );
  }
  return (
    <p class="sp-count">
      <MushroomIcon />
      <span key={mushrooms} class="sp-count-now">
        {mushrooms}
      </span>
      <span class="sr-only"> mushrooms</span>
      {after !== mushrooms && (
        <span class="sp-count-after">
          <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
            <path d="M2 12h19M14 5l7 7-7 7" />
          </svg>
          <span class="sr-only">, and after this move </span>
          {after}
        </span>
      )}
    </p>
  );
}
