// The round that a host is choosing, from what the installed games offer.
import { useState } from "preact/hooks";
import { roomTitle, variantOf } from "../../shell/lib/catalogue";
import { describeOptions, type Offer } from "../../shell/options/offers";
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

export const offerFor = (offers: Offer[], plan: Plan) =>
  offers.find(({ variant }) => variant === variantOf(plan));

export function planOf({ variant, options }: Offer, before: Plan | null): Plan {
  return {
    seating: "shuffled",
    seconds: null,
    seat_absent: false,
    ...before,
    game: variant.game.name,
    variant: variant.name,
    options,
    table_size: variant.players.usual,
  };
}

/** Such as "Easy, tables of 3, 5 min". */
export function describePlan(offers: Offer[], plan: Plan): { title: string; details: string } {
  const offer = offerFor(offers, plan);
  const details = [
    offer && describeOptions(offer, plan.options),
    company(plan.table_size),
    plan.table_size > 1 && plan.seating,
    plan.seconds && `${Math.round(plan.seconds / 6) / 10} min`,
  ];
  return { title: roomTitle(plan), details: details.filter(Boolean).join(", ") };
}
