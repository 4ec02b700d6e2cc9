// The only place in the front end that lists the games.
import type { GameFront } from "./shell/game";
import festival from "./festival";
import spilled from "./spilled";

export const games: GameFront[] = [spilled, festival];
