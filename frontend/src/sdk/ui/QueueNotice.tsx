import { leaveQueue, queuePlace } from "../lib/queue";
import { useStore } from "../lib/store";
import logo from "./logo.svg";
import "./queue-notice.css";

/** Where the player is in the queue for a new game. A dialog has its own, since it covers the page's. */
export function QueueNotice({ toast = false }: { toast?: boolean }) {
  const place = useStore(queuePlace);
  if (place === null) return null;
  return (
    <p class={toast ? "alert toast queue-notice" : "alert queue-notice"} role="status">
      {toast && <img src={logo} alt="" />}
      {place === 1 ? "Dealing your game…" : `You are number ${place} in the queue for a new game.`}
      {toast && (
        <button type="button" class="button quiet" onClick={leaveQueue}>
          Cancel
        </button>
      )}
    </p>
  );
}
