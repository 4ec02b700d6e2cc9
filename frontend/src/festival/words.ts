// The Festival's vocabulary, shared by the scene, the alerts and the journal.
import { isolated, tidy } from "../sdk";
import type { Food, Guest, State, Taste } from "./types";

export const MOODS = ["Hungry", "Peckish", "Pleased", "Content"];
export const TREES = ["oak", "pine", "maple"];

export const FOODS: Record<Food, { one: string; many: string; label: string }> = {
  mushroom: { one: "mushroom", many: "mushrooms", label: "Mushrooms" },
  berry: { one: "berry", many: "berries", label: "Berries" },
  poisonous: { one: "poisonous mushroom", many: "poisonous mushrooms", label: "Poisonous" },
};

export const TASTES: Record<Taste, string> = {
  mushrooms: "likes mushrooms",
  berries: "likes berries",
  both: "likes mushrooms and berries",
};

export function mood(satisfaction: number): string {
  return MOODS[satisfaction]!.toLowerCase();
}

/** Each guest's name by id. Guests who share a name are told apart by their ids. */
export function guestNames(guests: readonly Guest[]): Map<number, string> {
  const named = guests.map(({ id, name }) => ({ id, name: tidy(name) || "Nameless guest" }));
  const uses = new Map<string, number>();
  for (const { name } of named) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map(named.map(({ id, name }) => [id, isolated(uses.get(name) === 1 ? name : `${name} #${id}`)]));
}

export function speciesOf(state: State, guest: Guest) {
  return state.species.find((species) => species.key === guest.species);
}
