// What the board says to the viewer about their own move. Whether a move is allowed is for `choices` to say.
import { listed } from "../../../sdk";
import { ownPlace, type Choice, type Place, type State, type FeastProps } from "../types";
import { deed, holders, named } from "./labels";
import { roundLines } from "./rounds";

/** The places that the round is waiting for. */
export const awaited = ({ places }: State) =>
  places.flatMap(({ seat, chosen, away }, place) => (seat === null || chosen || away ? [] : place));

export function prompt(table: FeastProps): string {
  const { state, nameOf, seat } = table;
  const own = ownPlace(table);
  const others = listed(awaited(state).map(holders(state, nameOf, seat)));
  const waiting = others ? `Waiting for ${others}.` : "A bot will choose for whoever is away.";
  if (!own) return table.live ? `You are watching. ${waiting}` : waiting;
  if (own.away && !own.chosen) return "You missed your turn, so a bot chooses for you until you are back.";
  if (own.choice)
    return `You ${own.pinned ? "are pinned" : "chose"} to ${deed(state, own.choice)}. ${waiting}`;
  return invitation(state, own);
}

function invitation(state: State, own: Place): string {
  const spot = state.spots[own.basket.spot ?? -1];
  if (!spot) return "Your basket is empty. Pick a tree or a bush to forage.";
  if (spot.poisonous) return "Your mushrooms are poisonous! Only a guest with a shield can eat them.";
  const next = state.choices.some(({ kind }) => kind === "serve")
    ? "Serve a guest"
    : `Rest to keep your ${spot.crop}`;
  const warning =
    spot.poisonous === null ? "Your mushrooms may be poisonous." : "A find elsewhere tips your basket out.";
  return `${next}, or forage. ${warning}`;
}

/** Of the last round: the viewer's own part, and anything that went badly for a guest. */
export function lately({ state, nameOf, seat }: FeastProps): string {
  const report = state.history.at(-1);
  if (!report) return "";
  return roundLines(state, report, holders(state, nameOf, seat))
    .filter(
      ({ places, tone }) => places.includes(state.place ?? -1) || (tone === "bad" && places.length === 0),
    )
    .map(({ text }) => text)
    .join(" ");
}

/** For a press on something that is not among the viewer's choices. */
export function whyNot(state: State, own: Place, { kind, spot, guest }: Choice): string {
  if (own.pinned) return "You pinned your choice, so it stands for this round.";
  if (kind === "forage") {
    const wanted = state.spots[spot!]!;
    return wanted.empty
      ? `The ${named(wanted)} has run out.`
      : "Your basket is full. Serve a guest, or rest.";
  }
  const carried = state.spots[own.basket.spot ?? -1];
  if (!carried) return "Your basket is empty. Forage first, and serve in a later round.";
  return `${named(state.guests[guest!]!)} wants no ${carried.crop}.`;
}
