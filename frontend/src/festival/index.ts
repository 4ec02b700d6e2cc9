import type { GameFront } from "../shell/game";
import { FeastTile } from "./feast/front/Tile";
import { caption, Thumbnail } from "./listing";
import { Record } from "./Record";

const festival: GameFront = {
  name: "festival",
  title: "Mushroom Festival",
  titles: { "festival/2": "Feast" },
  forkable: false,
  offers: { together: [FeastTile] },
  start: async () => (await import("./Start")).Start,
  Thumbnail,
  caption,
  Record,
  rounds: async () => (await import("./rounds")).rounds,
};

export default festival;
