import type { GameFront } from "../shell/game";
import { caption, Thumbnail } from "./listing";
import { Record } from "./Record";
import { Start } from "./Start";

const festival: GameFront = {
  name: "festival",
  title: "Mushroom Festival",
  forkable: false,
  Start,
  Thumbnail,
  caption,
  Record,
  rounds: async () => (await import("./rounds")).rounds,
  board: async () => (await import("./board")).default,
};

export default festival;
