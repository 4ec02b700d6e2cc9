// The ways to play that the installed games offer to the host of a team or a gathering.
import dice from "icon:game-die";
import { games } from "../../games";
import type { GameFront, RoundKind } from "../game";
import { useLoad } from "../../sdk/lib/async";

export type Offer = RoundKind & { game: string };

export const useOffers = () => useLoad("offers", async () => (await Promise.all(games.map(offersOf))).flat());

async function offersOf(front: GameFront): Promise<Offer[]> {
  const kinds = (await front.rounds?.()) ?? [plainKind(front)];
  return kinds.map((kind) => ({ ...kind, game: front.name }));
}

/** A table too large is refused in plain words, but one too small might wait for ever, so it starts at two. */
function plainKind({ title }: GameFront): RoundKind {
  return {
    title,
    blurb: "With its usual settings.",
    icon: dice,
    tables: { least: 1, usual: 2, most: 8 },
    options: {},
  };
}
