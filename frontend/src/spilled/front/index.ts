// What Spilled Mushrooms shows outside a room: a `Front` of the sdk's contract.
import basket from "icon:basket";
import cards from "icon:flower-playing-cards";
import { capitalised, mountable, mountableOnDemand, type Front, type VariantFront } from "../../sdk";
import type { Summary } from "../types";
import { asPractice, caption } from "../words/labels";
import { HandsTile } from "./HandsTile";
import { HandsOptions, PuzzleOptions } from "./options";
import { Thumbnail } from "./Thumbnail";
import { CardsTile, DailyTile, DealTile, LessonTile, PracticeTile } from "./tiles";

export const pageStyles = true;

const shared: VariantFront<Summary> = {
  caption: (summary, practice) => caption(practice ? asPractice(summary) : summary),
  thumbnail: mountable(Thumbnail),
  describeOptions: ({ authored, difficulty }) => capitalised(String(authored ?? difficulty ?? "")),
};

export const variants: Front["variants"] = {
  puzzle: {
    ...shared,
    icon: basket,
    options: { mode: "vote", difficulty: "easy" },
    optionsForm: mountable(PuzzleOptions),
  },
  hands: { ...shared, icon: cards, options: { difficulty: "easy" }, optionsForm: mountable(HandsOptions) },
};

export const tiles: Front["tiles"] = {
  together: [mountable(HandsTile)],
  today: [mountable(DailyTile), mountable(LessonTile)],
  more: [mountable(PracticeTile), mountable(DealTile)],
  tools: [mountable(CardsTile)],
};

export const card = mountableOnDemand(() => import("./Start"));
export const record = mountableOnDemand(() => import("./Record"));

export const pages: Front["pages"] = {
  daily: mountableOnDemand(() => import("../pages/Daily")),
  trail: mountableOnDemand(() => import("../pages/Trail")),
  run: mountableOnDemand(() => import("../pages/Run")),
  deal: mountableOnDemand(() => import("../pages/Deal")),
  cards: mountableOnDemand(() => import("../pages/Cards")),
  tutorial: mountableOnDemand(() => import("../pages/Tutorial")),
};
