// The games that this site offers. The server writes `GET games` into the page, so there is nothing to wait for.
import { capitalised } from "../../sdk/lib/words";
import type { Wire } from "../../sdk/wire";

export type Game = Wire["InstalledGame"];
export type Variant = Wire["InstalledVariant"] & { game: Game };

/** A room, a listing or a round. Its variant is null if its rules are not installed. */
interface Played {
  game: string;
  variant?: string | null;
}

export const games: Game[] = JSON.parse(document.getElementById("games")!.textContent!);

export const variants: Variant[] = games.flatMap((game) => game.variants.map((one) => ({ ...one, game })));

export const variantsOf = (game: Game) => variants.filter((variant) => variant.game === game);

export const variantOf = ({ game, variant }: Played) =>
  variants.find((one) => one.game.name === game && one.name === variant);

/** For a log, which names only its rules version. */
export const variantWith = (rules: string) => variants.find((variant) => variant.rules.includes(rules));

/** What players call the game in a room: its variant's title, or failing that its game's. */
export const roomTitle = (played: Played): string =>
  (variantOf(played) ?? games.find(({ name }) => name === played.game))?.title ?? capitalised(played.game);
