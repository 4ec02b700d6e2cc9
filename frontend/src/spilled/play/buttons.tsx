// The prompt's buttons that every board of Spilled has.
import type { Offer } from "./guidance";
import type { Plan } from "./usePlan";

interface Props {
  offer: Offer | null;
  plan: Plan;
  busy: boolean;
  onConfirm(): void;
}

export function OfferButton({ offer, plan, busy, onConfirm }: Props) {
  if (!offer) return null;
  return (
    <button
      type="button"
      class="button primary small"
      aria-disabled={busy}
      data-home={plan.mustWait || undefined}
      onClick={onConfirm}
    >
      {offer.label}
    </button>
  );
}

/** It needs no handler: any click on the page marks its player as back. */
export function ReturnButton() {
  return (
    <button type="button" class="button primary small" data-home>
      I’m back
    </button>
  );
}
