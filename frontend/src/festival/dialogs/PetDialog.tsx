import { Dialog, Refusal } from "../../sdk";
import { animalPicture } from "../art/animals";
import { isFree } from "../scene/Guests";
import type { Guest } from "../types";
import { guestNames, speciesOf } from "../words";
import { useSubmit, type DialogProps } from "./useSubmit";

export function PetDialog(props: DialogProps & { friend: Guest }) {
  const { state, friend, onDone } = props;
  const { submit, refusal } = useSubmit(props);
  const names = guestNames(state.guests);
  const animals = state.guests.filter((guest) => isFree(guest, "animal"));

  return (
    <Dialog title={`A pet for ${names.get(friend.id)}`} onClose={onDone}>
      <p>When either of them enjoys a meal, the other gains too. The bond lasts until one goes home.</p>
      <div class="fest-kinds">
        {animals.map((animal) => (
          <button
            key={animal.id}
            type="button"
            class="fest-kind"
            onClick={() => submit({ type: "bond", friend: friend.id, pet: animal.id })}
          >
            <img src={animalPicture(speciesOf(state, animal)!.picture)} alt="" />
            {names.get(animal.id)}
          </button>
        ))}
      </div>
      {animals.length === 0 && <p class="muted">Every animal here has found a friend.</p>}
      <Refusal>{refusal}</Refusal>
    </Dialog>
  );
}
