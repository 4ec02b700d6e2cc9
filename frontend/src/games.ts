// The only place in the front end that names a game: those that are built into it.
import type { GameFront } from "./shell/game";
import { installed } from "./shell/packaged/front";
import festival from "./festival/front";
import spilled from "./spilled";

export const games: GameFront[] = installed([spilled, festival]);
