import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../../sdk";
import type { HandsProps } from "../types";
import { isGathering, ownCards } from "./holders";

const BRIEFED = "hands.briefed";

/**
 * What makes Hands fair between people. Whoever takes the last place never sees the waiting table, where the
 * others read it, so it stays over the board until the player dismisses it or plays a card.
 */
export function Briefing({ table: { state, seat, live, isBot } }: { table: HandsProps }) {
  const [read, setRead] = useState(() => recall(BRIEFED) !== null);
  const cards = ownCards(state).length;
  const [dealt] = useState(cards);
  const inCompany = state.seats.some((other) => other !== seat && !isBot(other));
  const playing = live && seat !== null && state.status === "playing" && !isGathering(state);
  const shown = playing && inCompany && !read;

  function dismiss() {
    remember(BRIEFED, "yes");
    setRead(true);
  }

  useEffect(() => {
    if (shown && cards < dealt) dismiss();
  }, [cards]);

  if (!shown) return null;
  return (
    <div class="sp-note sp-briefing alert info" role="note" aria-label="Before you play">
      <p>
        <b>You win or lose together.</b> Only you see your cards: keep them, and your plans, to yourself.
      </p>
      <button type="button" class="button small" onClick={dismiss}>
        Got it
      </button>
    </div>
  );
}
