import shield from "icon:shield";
import { useEffect, useState } from "preact/hooks";
import { seatColour } from "../../sdk";
import { animalPicture } from "../art/animals";
import { AnimalFigure, FriendFigure } from "../art/Figure";
import { FoodArt } from "../art/FoodArt";
import { CONTENT, type Guest, type Species, type State } from "../types";
import { mood, MOODS, speciesOf, TASTES } from "../words";

interface Props {
  state: State;
  guest: Guest;
  names: Map<number, string>;
  /** How long the face waits for its food to arrive, in milliseconds. */
  lag: number;
  onFeed: (() => void) | null;
  onGoodbye: ((event: MouseEvent) => void) | null;
  onPickPet: ((event: MouseEvent) => void) | null;
}

export function GuestCard({ state, guest, names, lag, onFeed, onGoodbye, onPickPet }: Props) {
  const satisfaction = useLagging(guest.satisfaction, lag);
  const species = speciesOf(state, guest);
  const name = names.get(guest.id)!;
  const companion = guest.bond === null ? null : names.get(guest.bond)!;
  const friendId = species ? guest.bond : guest.id;
  const about = introduction(state, guest, species, companion);

  return (
    <li
      class="fest-guest"
      data-guest={guest.id}
      data-satisfaction={satisfaction}
      style={companion ? { "--bond": seatColour(friendId! * 3) } : undefined}
    >
      <button
        type="button"
        class="fest-feed"
        aria-label={`${onFeed ? "Feed " : ""}${name}: ${about}`}
        title={`${name}: ${about}`}
        disabled={!onFeed}
        onClick={onFeed ?? undefined}
      >
        <span class="fest-body" data-spot={`guest-${guest.id}`}>
          {species ? (
            <AnimalFigure picture={animalPicture(species.picture)} satisfaction={satisfaction} />
          ) : (
            <FriendFigure look={guest.id - 1} satisfaction={satisfaction} />
          )}
          {state.features.tastes && <Craving likes={guest.likes} />}
          {state.features.poison && guest.resistant && <img class="fest-shield" src={shield} alt="" />}
        </span>
        <span class="fest-place-card">
          <bdi class="fest-name">{name}</bdi>{" "}
          <span class="fest-mood">
            <span class="fest-pips">
              {[1, 2, 3].map((level) => (
                <i key={level} data-full={level <= satisfaction} />
              ))}
            </span>
            {MOODS[satisfaction]}
          </span>{" "}
          {companion && (
            <span class="fest-bond">
              <Heart />
              <bdi>{companion}</bdi>
            </span>
          )}
        </span>
      </button>
      {onGoodbye && guest.satisfaction === CONTENT && (
        <button type="button" class="fest-extra" aria-label={`Say goodbye to ${name}`} onClick={onGoodbye}>
          Say goodbye
        </button>
      )}
      {onPickPet && (
        <button type="button" class="fest-extra" aria-label={`Pick a pet for ${name}`} onClick={onPickPet}>
          Pick a pet
        </button>
      )}
    </li>
  );
}

export function Craving({ likes }: { likes: Guest["likes"] }) {
  return (
    <span class="fest-craving">
      {likes !== "berries" && <FoodArt food="mushroom" />}
      {likes !== "mushrooms" && <FoodArt food="berry" />}
    </span>
  );
}

export function Heart() {
  return (
    <svg class="fest-heart" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 22C-8 9 6-3 12 6c6-9 20 3 0 16z" />
    </svg>
  );
}

/** All that the card shows, in words. Its visible text comes first, for those who click by voice. */
function introduction(state: State, guest: Guest, species: Species | undefined, companion: string | null) {
  return [
    mood(guest.satisfaction),
    companion && `${companion} is their ${species ? "friend" : "pet"}`,
    species?.name,
    state.features.tastes && TASTES[guest.likes],
    state.features.poison && guest.resistant && "resists poison",
    `satisfaction ${guest.satisfaction} of ${CONTENT}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function useLagging<T>(value: T, lag: number): T {
  const [shown, setShown] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setShown(value), lag);
    return () => clearTimeout(timer);
  }, [value, lag]);
  return lag === 0 ? value : shown;
}
