// The small drawings that several parts of the scene share. All are decoration: whatever holds one has the words.
import shield from "icon:shield";
import { Avatar } from "../../../sdk";
import { animalPicture } from "../../art/animals";
import { AnimalFigure, FriendFigure } from "../../art/Figure";
import { FoodArt } from "../../art/FoodArt";
import type { Crop, Guest, Order, FeastProps } from "../types";
import { CROPS, FOOD_OF } from "../words/labels";

export function Food({ crop, poisonous }: { crop: Crop; poisonous?: boolean | null }) {
  return <FoodArt food={poisonous ? "poisonous" : FOOD_OF[crop]} />;
}

export function Dish({ order }: { order: Order }) {
  return (
    <span class="feast-dish" aria-hidden="true">
      {CROPS.filter((crop) => order[crop]).map((crop) => (
        <span key={crop}>
          <Food crop={crop} />
          {order[crop]}
        </span>
      ))}
    </span>
  );
}

export function Portrait({ guest: { id, picture, satisfaction = 0 } }: { guest: Guest }) {
  if (picture === null) return <FriendFigure look={id} satisfaction={satisfaction} />;
  return <AnimalFigure picture={animalPicture(picture)} satisfaction={satisfaction} />;
}

/** A guest drawn small, where a thought bubble would be a smudge. */
export function Cameo({ guest }: { guest: Guest }) {
  if (guest.picture === null) return <Portrait guest={guest} />;
  return <img class="feast-cameo" src={animalPicture(guest.picture)} alt="" />;
}

export const Shield = () => <img class="feast-icon" src={shield} alt="" />;

export function Holder({ table: { state, nameOf }, place }: { table: FeastProps; place: number }) {
  const { seat } = state.places[place]!;
  return seat === null ? <span class="avatar feast-nobody" /> : <Avatar seat={seat} name={nameOf(seat)} />;
}
