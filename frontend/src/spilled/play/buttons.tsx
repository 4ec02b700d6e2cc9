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

/** Any click on the page brings its player back, so this button has only to be there. */
export function ReturnButton() {
  return (
    <button type="button" class="button primary small" data-home>
      I’m back
    </button>
  );
}
