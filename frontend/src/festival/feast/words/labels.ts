// What things are called, in sentences and to a screen reader.
import { counted, isolated, listed, tidy, type NameOf } from "../../../sdk";
import { FOODS } from "../../words";
import type { Choice, Crop, Guest, Order, Place, Spot, State } from "../types";

export const CROPS: Crop[] = ["mushrooms", "berries"];
export const FOOD_OF = { mushrooms: "mushroom", berries: "berry" } as const;
export const FATES = { content: "Content", hungry: "Left hungry", poisoned: "Poisoned" };
const SIZES = ["thin", "fair", "rich"] as const;

/** Names whoever holds a place. */
export type Who = (place: number) => string;

/** The viewer is "you", if their `seat` is given. */
export function holders({ places }: State, nameOf: NameOf, seat: number | null = null): Who {
  return (place) => {
    const holder = places[place]!.seat;
    if (holder === null) return `place ${place + 1}`;
    return holder === seat ? "you" : nameOf(holder);
  };
}

export const named = ({ name }: Guest | Spot) => isolated(tidy(name));

export const amount = (count: number, crop: Crop) => counted(count, FOODS[FOOD_OF[crop]].one, crop);

export const ordered = (order: Order) =>
  listed(CROPS.flatMap((crop) => (order[crop] ? amount(order[crop], crop) : [])));

export const patience = (guest: Guest, round: number) =>
  guest.last_round - Math.max(round, guest.arrives) + 1;

export function sizeOf({ sizes }: Spot): string {
  const possible = SIZES.filter((size) => sizes.includes(size));
  return possible.length === SIZES.length ? "unknown" : possible.join(" or ");
}

export const amountsLeft = ({ left }: Spot) => [...new Set(left)].sort((one, other) => one - other);

export function spotLabel(spot: Spot): string {
  const amounts = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(amountsLeft(spot).map(String));
  const safety = spot.poisonous === null ? "may be poisonous" : spot.poisonous ? "poisonous" : "safe";
  const notes = [sizeOf(spot), spot.empty ? "empty" : `${amounts} left`];
  return `${named(spot)}: ${[spot.crop, ...notes, ...(spot.crop === "mushrooms" ? [safety] : [])].join("; ")}`;
}

export function guestLabel(state: State, guest: Guest): string {
  const rounds = patience(guest, state.round);
  const companion = guest.companion === null ? undefined : state.guests[guest.companion];
  const stay = rounds === 1 ? "leaves after this round" : `waits ${rounds} rounds`;
  const notes = [
    ...(guest.status === "coming" || guest.status === "waiting"
      ? [
          `wants ${ordered(guest.wants)}`,
          guest.status === "coming" ? `will wait ${counted(rounds, "round")}` : stay,
        ]
      : [FATES[guest.status].toLowerCase()]),
    guest.resistant && "resists poison",
    companion && `${guest.picture ? "pet" : "friend"} of ${named(companion)}`,
  ];
  return `${named(guest)}: ${notes.filter(Boolean).join("; ")}`;
}

export function inBasket(state: State, { basket }: Place): string {
  const spot = state.spots[basket.spot ?? -1];
  return spot ? `${amount(basket.count ?? 0, spot.crop)} from the ${named(spot)}` : "nothing";
}

/** A choice as a verb phrase, to follow the word "to". */
export function deed(state: State, { kind, spot, guest }: Choice): string {
  if (kind === "forage") return `forage at the ${named(state.spots[spot!]!)}`;
  return kind === "serve" ? `serve ${named(state.guests[guest!]!)}` : "rest";
}
