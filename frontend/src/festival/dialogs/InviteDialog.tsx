import { useState } from "preact/hooks";
import { Choice, Dialog, Refusal, useMedia, useId } from "../../sdk";
import { animalPicture } from "../art/animals";
import { FACES } from "../art/faces";
import { isFree } from "../scene/Guests";
import type { Species, State, Taste } from "../types";
import { guestNames, TASTES } from "../words";
import { useSubmit, type DialogProps } from "./useSubmit";

const TASTE_OPTIONS = [
  { value: "", label: "Surprise" },
  { value: "mushrooms", label: "Mushrooms" },
  { value: "berries", label: "Berries" },
  { value: "both", label: "Both" },
] as const;

export function InviteDialog(props: DialogProps & { nameless?: boolean }) {
  const { state, onDone } = props;
  const { submit, refusal } = useSubmit(props);
  const [name, setName] = useState("");
  const [species, setSpecies] = useState<Species | null>(null);
  const [likes, setLikes] = useState<Taste | "">("");
  const [bond, setBond] = useState("");
  const warning = useId();
  // On a phone, the keyboard would cover the rest of the choices.
  const hasKeyboard = useMedia("(pointer: fine)");

  const names = guestNames(state.guests);
  const companions = state.guests.filter((guest) => isFree(guest, species ? "friend" : "animal"));

  function invite(event: Event) {
    event.preventDefault();
    void submit({
      type: "invite",
      name,
      species: species?.key ?? null,
      likes: species ? null : likes || null,
      bond: companions.find(({ id }) => String(id) === bond)?.id ?? null,
    });
  }

  return (
    <Dialog title="Invite a guest" onClose={onDone}>
      <form class="stack" onSubmit={invite}>
        {props.nameless ? (
          <p class="muted">Your guest will bring a name of their own.</p>
        ) : (
          <>
            <label class="field">
              Name
              <input
                value={name}
                placeholder="Leave blank for a surprise"
                autoComplete="off"
                aria-describedby={warning}
                autoFocus={hasKeyboard}
                onInput={(event) => setName(event.currentTarget.value)}
              />
            </label>
            <p id={warning} class="muted small">
              A name that you type stays in this game’s log for good, even if you delete your account. Anyone
              who can see the game can read it, so do not use a real person’s full name.
            </p>
          </>
        )}
        {state.features.animals && <KindPicker state={state} chosen={species} onChoose={setSpecies} />}
        {state.features.tastes && !species && (
          <Choice<Taste | ""> label="Likes" options={TASTE_OPTIONS} value={likes} onChange={setLikes} />
        )}
        {state.features.pets && companions.length > 0 && (
          <label class="field">
            {species ? "Pet of" : "Favourite animal"}
            <select value={bond} onChange={(event) => setBond(event.currentTarget.value)}>
              <option value="">{species ? "Nobody" : "None"}</option>
              {companions.map(({ id }) => (
                <option key={id} value={id}>
                  {names.get(id)}
                </option>
              ))}
            </select>
          </label>
        )}
        <Refusal>{refusal}</Refusal>
        <button class="button primary">Invite</button>
      </form>
    </Dialog>
  );
}

interface KindProps {
  state: State;
  chosen: Species | null;
  onChoose(species: Species | null): void;
}

function KindPicker({ state, chosen, onChoose }: KindProps) {
  const group = useId();
  const traits = chosen && [
    state.features.tastes && TASTES[chosen.likes],
    state.features.poison && chosen.resistant && "resists poison",
  ];
  const about = traits?.filter(Boolean).join(", and ");
  return (
    <fieldset class="choice" aria-describedby={about ? group : undefined}>
      <legend>Who</legend>
      <div class="fest-kinds">
        {[null, ...state.species].map((species) => (
          <label key={species?.key ?? ""} class="fest-kind">
            <input
              type="radio"
              name={group}
              checked={species?.key === chosen?.key}
              onChange={() => onChoose(species)}
            />
            <img src={species ? animalPicture(species.picture) : FACES[2]} alt="" />
            {species?.name ?? "Friend"}
          </label>
        ))}
      </div>
      {about && (
        <p class="choice-hint" id={group}>
          The {chosen?.name} {about}.
        </p>
      )}
    </fieldset>
  );
}
