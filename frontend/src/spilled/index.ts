import type { GameFront } from "../shell/game";
import { Record } from "./front/Record";
import { Start } from "./front/Start";
import { Thumbnail } from "./front/Thumbnail";
import type { Summary } from "./types";
import { asPractice, caption } from "./words/labels";

const spilled: GameFront = {
  name: "spilled",
  title: "Spilled Mushrooms",
  forkable: true,
  Start,
  Thumbnail,
  caption: (summary, practice) => caption(practice ? asPractice(summary as Summary) : (summary as Summary)),
  Record,
  pages: [
    { path: "/daily", label: "Daily", load: () => import("./pages/Daily") },
    { path: "/trail", label: "Trail", load: () => import("./pages/Trail") },
    { path: "/run", load: () => import("./pages/Run") },
    { path: "/deal", load: () => import("./pages/Deal") },
    { path: "/cards", label: "Cards", load: () => import("./pages/Cards") },
    { path: "/tutorial", load: () => import("./pages/Tutorial") },
  ],
  rounds: async () => (await import("./front/rounds")).rounds,
  board: async () => (await import("./board")).default,
};

export default spilled;
