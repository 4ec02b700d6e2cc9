// The only place in the front end that lists the games.
import type { GameFront } from "./shell/game";

export const games: GameFront[] = [];
