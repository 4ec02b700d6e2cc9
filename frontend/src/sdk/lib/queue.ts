// A request that needs a new deal may have to wait its turn. The server then answers 202, with the place in
// its queue, and the same request is sent again until the real answer comes.
import { Store } from "./store";

/** Counted from 1, which is being served. Null while this page waits for nothing. */
export const queuePlace = new Store<number | null>(null);

const POLL_MS = { perPlace: 200, most: 2000 };
/** Long enough for a server to restart. */
const PATIENCE_MS = 60_000;

interface Waiting {
  /** Sends the request, with the same Idempotency-Key every time. */
  send(): Promise<Response>;
  /** Whether an error means only that the server was not heard. */
  isOutage(error: unknown): boolean;
}

/** Null if the player has gone to another page. The server still does the work. */
export async function waitInQueue({ send, isOutage }: Waiting): Promise<Response | null> {
  const page = location.pathname;
  let response = await send();
  if (response.status !== 202) return response;
  let [place, heard] = [1, Date.now()];
  try {
    while (response.status === 202) {
      if (!response.bodyUsed) {
        heard = Date.now();
        place = (await response.json().catch(() => ({ place }))).place;
      }
      queuePlace.set(place);
      await new Promise((wake) => setTimeout(wake, Math.min(place * POLL_MS.perPlace, POLL_MS.most)));
      if (location.pathname !== page) return null;
      try {
        response = await send();
      } catch (error) {
        if (!isOutage(error) || Date.now() - heard > PATIENCE_MS) throw error;
      }
    }
    return location.pathname === page ? response : null;
  } finally {
    queuePlace.set(null);
  }
}
