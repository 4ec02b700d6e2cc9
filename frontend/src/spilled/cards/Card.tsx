// Cards are made of spans, so that they fit inside a button and no page's styles for text reach them.
import { Landscape } from "../art/Landscape";
import { Mushrooms } from "../art/Mushrooms";
import { Portrait } from "../art/Portrait";
import type { AreaFace, Critter, CritterFace } from "../types";
import { statsInWords } from "../words/names";
import "./cards.css";
import { Stats } from "./Stats";

/** Each picture keeps one backdrop colour. */
function hueOf(art: string): number {
  return [...art].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 11);
}

/** With `critter`, the card shows that one's numbers as they are now. */
export function CritterCard({ face, critter }: { face: CritterFace; critter?: Critter }) {
  const { baskets, time } = critter ?? face;
  return (
    <span class="sp-card" style={{ "--hue": String(hueOf(face.art)) }}>
      <span class="sp-card-art">
        <span data-critter={critter?.id}>
          <Portrait art={face.art} />
        </span>
      </span>
      <span class="sp-card-name">{face.name}</span>
      <span class="sp-card-spoken">: {statsInWords({ baskets, time })}. </span>
      <Stats
        baskets={baskets}
        time={time}
        change={{ baskets: baskets - face.baskets, time: time - face.time }}
      />
      <TraitText text={face.text} />
    </span>
  );
}

export function AreaCard({ face, mushrooms = 7 }: { face: AreaFace; mushrooms?: number }) {
  return (
    <span class="sp-card sp-card-area">
      <span class="sp-card-art">
        <Landscape art={face.art} />
        <Mushrooms spilled={mushrooms} left={mushrooms} />
      </span>
      <span class="sp-card-name">{face.name}</span>

      <TraitText text={face.text} />
    </span>
  );
}

function TraitText({ text }: { text: string[] }) {
  return (
    <span class="sp-card-text">
      {text.map((sentence, index) => (
        <span key={index}>{sentence} </span>
      ))}
      {text.length === 0 && <span class="sp-card-plain">No trait.</span>}
    </span>
  );
}
