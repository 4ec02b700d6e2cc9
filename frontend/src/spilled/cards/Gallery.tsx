import type { Faces } from "../types";
import { AreaCard, CritterCard } from "./Card";
import "./gallery.css";

export function Gallery({ cards }: { cards: Faces }) {
  return (
    <ul class="sp-gallery">
      {Object.entries(cards.critters).map(([kind, face]) => (
        <li key={kind}>
          <CritterCard face={face} />
        </li>
      ))}
      {Object.entries(cards.areas).map(([kind, face]) => (
        <li key={kind}>
          <AreaCard face={face} />
        </li>
      ))}
    </ul>
  );
}
