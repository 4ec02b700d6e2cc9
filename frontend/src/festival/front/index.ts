// What the Festival shows outside a room: a `Front` of the sdk's contract.
import mushroom from "icon:mushroom";
import pot from "icon:pot-of-food";
import { capitalised, mountable, mountableOnDemand, type Front, type VariantFront } from "../../sdk";
import { feastCaption, FeastThumbnail } from "../feast/front/listing";
import { FeastTile } from "../feast/front/Tile";
import type { Summary as FeastSummary } from "../feast/types";
import type { Summary } from "../types";
import { caption, Thumbnail } from "./listing";
import { FeastOptions, SandboxOptions } from "./options";

export const pageStyles = true;

const sandbox: VariantFront<Summary> = {
  icon: mushroom,
  caption,
  thumbnail: mountable(Thumbnail),
  options: { preset: "challenge" },
  optionsForm: mountable(SandboxOptions),
  describeOptions: ({ preset }) => capitalised(String(preset ?? "")),
};

const feast: VariantFront<FeastSummary> = {
  icon: pot,
  caption: feastCaption,
  thumbnail: mountable(FeastThumbnail),
  options: { difficulty: "easy", clock: null },
  optionsForm: mountable(FeastOptions),
  describeOptions: ({ difficulty }) => capitalised(String(difficulty ?? "")),
};

export const variants = { sandbox, feast };
export const tiles: Front["tiles"] = { together: [mountable(FeastTile)] };
export const card = mountableOnDemand(() => import("./Start"));
export const record = mountableOnDemand(() => import("./Record"));
