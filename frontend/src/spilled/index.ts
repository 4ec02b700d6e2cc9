import type { GameFront } from "../shell/game";
import { HandsTile } from "./front/HandsTile";
import { Record } from "./front/Record";
import { Thumbnail } from "./front/Thumbnail";
import { DailyTile, DealTile, LessonTile, PracticeTile } from "./front/tiles";
import type { Summary } from "./types";
import { asPractice, caption } from "./words/labels";

const spilled: GameFront = {
  name: "spilled",
  title: "Spilled Mushrooms",
  titles: { "spilled/2": "Hands" },
  forkable: true,
  offers: { together: [HandsTile], today: [DailyTile, LessonTile], more: [PracticeTile, DealTile] },
  start: async () => (await import("./front/Start")).Start,
  Thumbnail,
  caption: (summary, practice) => caption(practice ? asPractice(summary as Summary) : (summary as Summary)),
  Record,
  pages: [
    { path: "/daily", label: "Daily", load: () => import("./pages/Daily") },
    { path: "/trail", label: "Trail", load: () => import("./pages/Trail") },
    { path: "/run", load: () => import("./pages/Run") },
    { path: "/deal", load: () => import("./pages/Deal") },
    {
      path: "/cards",
      aside: { title: "Cards", note: "Every critter and area" },
      load: () => import("./pages/Cards"),
    },
    { path: "/tutorial", load: () => import("./pages/Tutorial") },
  ],
  rounds: async () => (await import("./front/rounds")).rounds,
};

export default spilled;
