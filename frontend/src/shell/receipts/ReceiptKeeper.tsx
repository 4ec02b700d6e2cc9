import type { Live, Room } from "../live/connection";
import { SaveKept } from "./downloads";
import { useKeptReceipt } from "./useKeptReceipt";
import "./receipts.css";

const WHAT_HAPPENED = {
  cut_short: "and the log now stops before that event",
  rewritten: "and that event, or an earlier one, has since been changed",
};

/** Keeps the room's receipt. It draws nothing unless the log contradicts it. */
export function ReceiptKeeper({ room, link }: { room: Room; link: Live["link"] }) {
  const [kept, startAgain] = useKeptReceipt(room, link);
  if (!kept?.contradicted) return null;
  return (
    <div class="alert bad small contradiction">
      <p role="alert">
        <b>This game's log contradicts your receipt.</b> The server signed for event {kept.receipt.seq},{" "}
        {WHAT_HAPPENED[kept.contradicted]}. Either it was restored from a backup, or the log was rewritten.
      </p>
      <div class="row">
        <SaveKept receipt={kept.receipt}>Save my receipt</SaveKept>
        <button type="button" class="button quiet small" onClick={startAgain}>
          Forget it, and accept this log
        </button>
      </div>
    </div>
  );
}
