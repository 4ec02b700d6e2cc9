import { useId } from "preact/hooks";
import type { Offer } from "../lib/offers";
import "./offer-choice.css";

interface Props {
  offers: Offer[];
  chosen: Offer;
  onChange(offer: Offer): void;
}

/** Radio buttons for a game, drawn as cards. */
export function OfferChoice({ offers, chosen, onChange }: Props) {
  const group = useId();
  return (
    <fieldset class="offer-choice">
      <legend class="sr-only">Game</legend>
      {offers.map((offer) => (
        <label key={offer.title}>
          <input type="radio" name={group} checked={offer === chosen} onChange={() => onChange(offer)} />
          <img src={offer.icon} alt="" />
          <b>{offer.title}</b>
          <small>{offer.blurb}</small>
        </label>
      ))}
    </fieldset>
  );
}
