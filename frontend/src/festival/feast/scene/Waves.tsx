import { useState } from "preact/hooks";
import { counted, Dialog } from "../../../sdk";
import type { Guest, State } from "../types";
import { guestLabel, ordered } from "../words/labels";
import { Cameo, Dish } from "./pieces";

// As many as a phone has room to draw.
const FEW = 3;

/** The guests to come, with each wave's whole order. A press lists them one by one. */
export function Waves({ state }: { state: State }) {
  const [open, setOpen] = useState(false);
  const coming = state.guests.filter(({ status }) => status === "coming");
  const waves = [...new Set(coming.map(({ arrives }) => arrives))].map((round) => {
    const guests = coming.filter(({ arrives }) => arrives === round);
    return {
      round,
      guests,
      order: { mushrooms: total(guests, "mushrooms"), berries: total(guests, "berries") },
    };
  });
  const spoken = waves.map(
    ({ round, guests, order }) =>
      `In round ${round}, ${counted(guests.length, "guest")} for ${ordered(order)}.`,
  );

  if (waves.length === 0) return <p class="feast-waves">No more guests are coming.</p>;
  return (
    <>
      <button
        type="button"
        class="feast-waves"
        data-few={coming.length <= FEW}

        onClick={() => setOpen(true)}
      >
        <b>Coming</b>
        <span class="sr-only">{spoken.join(" ")}</span>
        {waves.map(({ round, guests, order }) => (
          <span key={round} class="feast-wave" aria-hidden="true">
            <small>round {round}</small>
            <span class="feast-queue">
              {guests.map((guest) => (
                <Cameo key={guest.id} guest={guest} />
              ))}
            </span>
            <Dish order={order} />
          </span>
        ))}
      </button>
      {open && (
        <Dialog title="Guests to come" onClose={() => setOpen(false)}>
          {waves.map(({ round, guests }) => (
            <section key={round}>
              <h3>Round {round}</h3>
              <ul class="feast-lines">
                {guests.map((guest) => (
                  <li key={guest.id}>
                    <Cameo guest={guest} /> {guestLabel(state, guest)}.
                  </li>
                ))}
              </ul>
            </section>
          ))}
        </Dialog>
      )}
    </>
  );
}

const total = (guests: Guest[], crop: keyof Guest["wants"]) =>
  guests.reduce((sum, { wants }) => sum + (wants[crop] ?? 0), 0);
