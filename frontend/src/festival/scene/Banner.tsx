import { CONTENT, type State } from "../types";
import { counted } from "../../sdk";

const MOST_PIPS = 20;

/** The festival's name and how it is going. */
export function Banner({ state }: { state: State }) {
  const { guests, forages, tally } = state;
  const content = guests.filter((guest) => guest.satisfaction === CONTENT).length;
  return (
    <div class="fest-banner">
      <h2>{state.title}</h2>
      {forages ? (
        <p class="fest-budget">
          {forages.total <= MOST_PIPS && (
            <span class="fest-pips">
              {Array.from({ length: forages.total }, (_, index) => (
                <i key={index} data-full={index < forages.left} />
              ))}
            </span>
          )}
          {counted(forages.left, "forage")} left
        </p>
      ) : (
        <p>{counted(tally.meals, "meal")} served</p>
      )}
      <p>
        {content} of {guests.length} content
      </p>
    </div>
  );
}
