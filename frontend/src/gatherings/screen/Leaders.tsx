import { Standings } from "../parts/Standings";
import type { Standing } from "../types";

const ONE_COLUMN = 6;
const SHOWN = 12;

/** Only the top of the standings, so that the projector never shows who is last. */
export function Leaders({ standings }: { standings: Standing[] }) {
  const shown = standings.slice(0, SHOWN);
  const rows = shown.length > ONE_COLUMN ? Math.ceil(shown.length / 2) : shown.length;
  return (
    <div class="ga-leaders" style={{ "--rows": rows }}>
      <Standings standings={shown} />
      {standings.length > SHOWN && (
        <p class="muted">and {standings.length - SHOWN} more. Your own place is on your phone.</p>
      )}
    </div>
  );
}
