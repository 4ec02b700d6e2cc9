import { useEffect, useMemo, useState } from "preact/hooks";

import { reportOf, type FeastProps } from "../types";
import { beatsOf, type Beat } from "./beats";

/** The beat on show, while a round that was watched happening is played out. */
export function usePlayback({ steps, live }: FeastProps): { beat: Beat | undefined; skip(): void } {
  // In a room, the next round's choices arrive while this one is being told. A replay moves on when asked to.
  const step = steps.slice(live ? 0 : -1).findLast(reportOf);
  const seq = step?.event.seq;
  const beats = useMemo(() => (step ? beatsOf(step) : []), [seq]);
  const [reached, setReached] = useState({ beats, index: 0 });
  const index = reached.beats === beats ? reached.index : 0;
  const beat = beats[index];

  useEffect(() => {
    if (!beat) return;
    const timer = setTimeout(() => setReached({ beats, index: index + 1 }), beat.milliseconds);
    return () => clearTimeout(timer);
  }, [beat]);

  return { beat, skip: () => setReached({ beats, index: beats.length }) };
}
