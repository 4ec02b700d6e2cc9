import type { Options, VariantFront } from "../../sdk/contract";
import { guarded, type Styles } from "../boards/Mounted";
import { partsOf, useFronts, type HostedFront } from "../fronts/load";
import { games, variantsOf, type Variant } from "../lib/catalogue";
import { describeChanges, fieldsOf, initialOptions, type Field } from "./fields";

/** A variant, with all that a form needs in order to offer it. */
export interface Offer {
  variant: Variant;
  parts: VariantFront;
  styles: Styles;
  fields: Field[];
  /** Those that the form starts with. */
  options: Options;
}

export function offerOf(front: HostedFront, variant: Variant): Offer {
  const parts = partsOf(front, variant);
  const fields = fieldsOf(variant.options);
  return { variant, parts, styles: front.styles, fields, options: parts.options ?? initialOptions(fields) };
}

export const offersOf = (front: HostedFront) => variantsOf(front.game).map((one) => offerOf(front, one));

/** Every variant on the site, for the host of a team or a gathering. Null while the games' fronts load. */
export const useOffers = () => useFronts(games)?.flatMap(offersOf) ?? null;

export const describeOptions = ({ parts, fields }: Offer, options: Options) =>
  parts.describeOptions ? guarded(() => parts.describeOptions!(options)) : describeChanges(fields, options);
