import pawPrints from "icon:paw-prints";
import "./art.css";
import { PORTRAITS } from "./portraits";

/** A critter's picture. A log from another server may name one that we lack. */
export function Portrait({ art }: { art: string }) {
  return <img class="sp-portrait" src={PORTRAITS.get(art) ?? pawPrints} alt="" draggable={false} />;
}
