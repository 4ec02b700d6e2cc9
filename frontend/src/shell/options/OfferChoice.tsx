import dice from "icon:game-die";
import { useId } from "preact/hooks";
import type { Offer } from "./offers";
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
      {offers.map((offer) => {
        const { game, name, title, description, picture } = offer.variant;
        return (
          <label key={`${game.name}/${name}`}>
            <input
              type="radio"
              name={group}
              checked={offer.variant === chosen.variant}
              onChange={() => onChange(offer)}
            />
            <img src={offer.parts.icon ?? picture ?? dice} alt="" />
            <b>{title}</b>
            <small>{description}</small>
          </label>
        );
      })}
    </fieldset>
  );
}
