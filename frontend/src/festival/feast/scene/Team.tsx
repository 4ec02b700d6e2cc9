import basketPicture from "icon:basket";
import pin from "icon:pushpin";
import { Glyph } from "../../../sdk";
import { ownPlace, type Place, type State, type FeastProps } from "../types";
import { deed, inBasket, named } from "../words/labels";
import { Food, Holder } from "./pieces";

/** Everybody's basket, and who has chosen. */
export function Team({ table }: { table: FeastProps }) {
  const { state, nameOf } = table;
  const own = ownPlace(table);
  return (
    <ul class="feast-team" aria-label="Baskets" data-many={state.places.length > 2}>
      {state.places.map((place, index) => {
        const name = place === own ? "You" : place.seat === null ? "Free" : nameOf(place.seat);
        const spot = state.spots[place.basket.spot ?? -1];
        return (
          <li key={index} data-own={place === own} data-chosen={place.chosen} data-away={place.away}>
            <span class="sr-only">
              {name}: carrying {inBasket(state, place)}; {progress(state, place)}.
            </span>
            <span class="feast-holder" aria-hidden="true">
              <Holder table={table} place={index} />
              <b>{place.away ? `${name} (away)` : name}</b>
            </span>
            <span class="feast-basket" aria-hidden="true" data-anchor={`basket-${index}`}>
              <span class="feast-load">
                {spot ? (
                  Array.from({ length: place.basket.count ?? 0 }, () => (
                    <Food crop={spot.crop} poisonous={spot.poisonous} />
                  ))
                ) : (
                  <img src={basketPicture} alt="" />
                )}
              </span>
              <strong key={place.basket.count}>{place.basket.count}</strong>
              <small>{spot ? named(spot) : "empty"}</small>
            </span>
            {state.places.length > 1 && (
              <span class="feast-ready" aria-hidden="true">
                {place.pinned ? <img src={pin} alt="" /> : place.chosen ? <Glyph name="check" /> : "…"}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function progress(state: State, { choice, chosen, pinned, away, seat }: Place): string {
  if (choice) return `${pinned ? "pinned" : "chose"} to ${deed(state, choice)}`;
  if (chosen) return "has chosen";
  return away || seat === null ? "a bot stands in" : "still choosing";
}
