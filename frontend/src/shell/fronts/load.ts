import { builtInFronts } from "../../fronts";
import type { Front, VariantFront } from "../../sdk/contract";
import { Store, useStore } from "../../sdk/lib/store";
import { fetchModule } from "../boards/load";
import { guarded, stylesFor, type Styles } from "../boards/Mounted";
import type { Game, Variant } from "../lib/catalogue";
import type { Wire } from "../../sdk/wire";

export interface HostedFront {
  game: Game;
  module: Front;
  styles: Styles;
  /** Part of the app itself could not be fetched, as after an upgrade. */
  missing: boolean;
}

const requested = new Set<Game>();
const loaded = new Store(new Map<Game, HostedFront>());

/** These games' fronts, which are fetched once. Null until all have arrived. */
export function useFronts(games: Game[]): HostedFront[] | null {
  for (const game of games) if (!requested.has(game)) void load(game);
  const known = useStore(loaded);
  return games.every((game) => known.has(game)) ? games.map((game) => known.get(game)!) : null;
}

export const useFront = (game: Game | undefined) => useFronts(game ? [game] : [])?.[0];

export const partsOf = (front: HostedFront | undefined, { name }: Variant): VariantFront =>
  front?.module.variants?.[name] ?? {};

/** A room in its waiting room has no summary yet, and so no caption or thumbnail. */
export const hasSummary = ({ summary }: Wire["Listing"]) => Object.keys(summary).length > 0;

export function captionOf({ caption }: VariantFront, listing: Wire["Listing"]): string {
  return (hasSummary(listing) && guarded(() => caption?.(listing.summary, listing.practice ?? false))) || "";
}

async function load(game: Game): Promise<void> {
  requested.add(game);
  const fetched = await fetchFront(game).catch((error) => void (game.front && reportError(error)));
  // A package whose front is broken can still be played, from what the catalogue says of it.
  const [module, css] = fetched ?? [{}, ""];
  const front = { game, module, styles: stylesFor(module, css), missing: !fetched && !game.front };
  loaded.set(new Map(loaded.value).set(game, front));
}

const fetchFront = async ({ name, front, stylesheet }: Game): Promise<[Front, string]> =>
  front ? fetchModule(front, stylesheet) : [(await builtInFronts[name]?.()) ?? {}, ""];
