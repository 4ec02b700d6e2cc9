import { useEffect, useState } from "preact/hooks";
import type { Action } from "../../sdk/contract";
import { announce } from "../../sdk/lib/announce";

// A quicker answer speaks for itself, and a screen reader should not have to wade through more at every move.
const SLOW_MS = 1_000;
const WORDS = "Sending…";

/** Says in words that an action still awaits its answer, for those who cannot see the mark on its control. */
export function SendingNotice({ oldest }: { oldest: Action | undefined }) {
  const [slow, setSlow] = useState<Action>();
  useEffect(() => {
    if (!oldest) return;
    const timer = setTimeout(() => {
      setSlow(oldest);
      announce(WORDS);
    }, SLOW_MS);
    return () => clearTimeout(timer);
  }, [oldest]);

  return oldest && oldest === slow ? <p class="alert info toast">{WORDS}</p> : null;
}
