import { roomTitle } from "../lib/catalogue";
import { replayPath } from "../../sdk/lib/rooms";
import { ago } from "../lib/words";
import { SaveKept } from "./downloads";
import { allKept, MAX_KEPT } from "./kept";
import "./receipts.css";

/** Lists the receipts that this browser keeps, including those of rooms that have been deleted. */
export function KeptReceipts() {
  const all = allKept();
  if (all.length === 0) return null;
  return (
    <details class="panel kept-receipts">
      <summary>Receipts in this browser ({all.length})</summary>
      <p class="muted small">
        One for each game that you played or watched, up to {MAX_KEPT}. A browser may clear them, as Safari
        does after a week without a visit, so save the games that matter.
      </p>
      <ul>
        {all.map(({ receipt, game, title, at, contradicted }) => (
          <li key={receipt.room}>
            <span>
              <a href={replayPath(receipt.room)}>{title ?? roomTitle({ game })}</a>{" "}
              {contradicted && <span class="tag bad">Contradicted</span>}
              <small class="muted">
                Up to event {receipt.seq}, {ago(new Date(at).toISOString(), Date.now())}
              </small>
            </span>
            <SaveKept receipt={receipt}>Save</SaveKept>
          </li>
        ))}
      </ul>
    </details>
  );
}
