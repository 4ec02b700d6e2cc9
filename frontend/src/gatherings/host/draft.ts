// The round that a host is choosing, from what the installed games offer.
import { useState } from "preact/hooks";
import { titleOf } from "../../shell/lib/catalogue";
import type { Offer } from "../../shell/lib/offers";
import { company } from "../lib/words";
import type { Plan } from "../types";

export interface Draft {
  plan: Plan | null;
  set(plan: Plan): void;
}

export function useDraft(): Draft {
  const [plan, set] = useState<Plan | null>(null);
  return { plan, set };
}

export const offerFor = (offers: Offer[], { game, options }: Plan) =>
  offers.find((offer) => offer.game === game && (offer.covers?.(options) ?? true));

export function planOf({ game, options, tables }: Offer, before: Plan | null): Plan {
  return {
    seating: "shuffled",
    seconds: null,
    seat_absent: false,
    ...before,
    game,
    options,
    table_size: tables.usual,
  };
}

/** Such as "Easy, tables of 3, 5 min". */
export function describePlan(offers: Offer[], plan: Plan): { title: string; details: string } {
  const offer = offerFor(offers, plan);
  const details = [
    offer?.caption?.(plan.options),
    company(plan.table_size),
    plan.table_size > 1 && plan.seating,
    plan.seconds && `${Math.round(plan.seconds / 6) / 10} min`,
  ];
  return { title: offer?.title ?? titleOf(plan.game), details: details.filter(Boolean).join(", ") };
}
