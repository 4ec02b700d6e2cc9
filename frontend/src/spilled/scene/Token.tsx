import { Portrait } from "../art/Portrait";
import { BasketIcon, MushroomIcon, TimeIcon } from "../art/symbols";
import { Stats } from "../cards/Stats";
import { areaFace, critterFace, signed, statsInWords, type Cast } from "../words/names";
import type { Figure } from "./scene";
import "./token.css";

interface Props {
  cast: Cast;
  critter: Figure;
  preview?: boolean;
  /** A shortcut for pointers. The keyboard reaches the same cards through the Rules button. */
  onInspect?(kind: string): void;
}

/** A critter in an area or in the queue. */
export function Token({ cast, critter, preview = false, onInspect }: Props) {
  const face = critterFace(cast.cards, critter.kind);
  const words = [`${face.name}: ${statsInWords(critter)}.`, ...face.text].join(" ");
  const fate = fateOf(cast, critter, preview);
  return (
    <li
      class="sp-token"
      title={words}
      data-kind={critter.kind}
      data-ghost={(preview && critter.arrived) || undefined}
      data-arrived={critter.arrived}
      data-leaving={critter.leaving}
      data-busy={Boolean(critter.gathered) || undefined}
      onClick={onInspect && (() => onInspect(critter.kind))}
    >
      <span class="sr-only">{words}</span>
      <span class="sp-token-body" data-critter={critter.id}>
        <Portrait art={face.art} />
      </span>
      <Stats baskets={critter.baskets} time={critter.time} change={critter.change} />
      <Bubble critter={critter} />
      {fate && <span class="sp-token-fate">{fate}</span>}
    </li>
  );
}

function fateOf(cast: Cast, critter: Figure, preview: boolean): string | null {
  if (critter.leaving) return "leaves";
  if (critter.heading !== undefined) return `to ${areaFace(cast, critter.heading).name}`;
  return critter.resting && !preview ? "rests" : null;
}

/** What has just happened to the critter. The journal says the same in words. */
function Bubble({ critter: { gathered, change } }: { critter: Figure }) {
  if (gathered !== undefined) {
    return (
      <span key="gathered" class="sp-bubble" data-idle={gathered === 0 || undefined} aria-hidden="true">
        <MushroomIcon />
        {gathered}
      </span>
    );
  }
  if (!change?.baskets && !change?.time) return null;
  return (
    <span key="changed" class="sp-bubble" aria-hidden="true">
      {change.baskets !== 0 && [signed(change.baskets), <BasketIcon />]}
      {change.time !== 0 && [signed(change.time), <TimeIcon />]}
    </span>
  );
}
