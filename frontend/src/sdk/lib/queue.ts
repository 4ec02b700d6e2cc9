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
  /** Tells the server that the request is no longer wanted. */
  withdraw(): void;
}

const waits = new Set<AbortController>();

/** Gives up every wait of this page. A request that is not put in the queue goes on as usual. */
export const leaveQueue = () => waits.forEach((wait) => wait.abort());

/** Gives a function that gives up only the waits that begin from now on, such as a dialog's own. */
export function laterWaits(): () => void {
  const earlier = new Set(waits);
  return () => waits.forEach((wait) => earlier.has(wait) || wait.abort());
}

/** Null if the player has given up, or has gone to another page. */
export async function waitInQueue(request: Waiting): Promise<Response | null> {
  const wait = new AbortController();
  waits.add(wait);
  try {
    return await answerTo(request, wait);
  } finally {
    waits.delete(wait);
  }
}

async function answerTo({ send, isOutage, withdraw }: Waiting, wait: AbortController) {
  const page = location.pathname;
  const hasLeft = () => {
    if (location.pathname !== page) wait.abort();
    return wait.signal.aborted;
  };
  let response = await send();
  if (response.status !== 202) return response;
  addEventListener("pagehide", leaveQueue);
  const left = whenAborted(wait.signal).then(withdraw);
  let [place, heard] = [1, Date.now()];
  try {
    while (response.status === 202) {
      if (!response.bodyUsed) {
        heard = Date.now();
        place = (await response.json().catch(() => ({ place }))).place;
      }
      queuePlace.set(place);
      const pause = Math.min(place * POLL_MS.perPlace, POLL_MS.most);
      await Promise.race([left, new Promise((wake) => setTimeout(wake, pause))]);
      if (hasLeft()) return null;
      try {
        response = await send();
      } catch (error) {
        if (!isOutage(error) || Date.now() - heard > PATIENCE_MS) throw error;
      }
    }
    return hasLeft() ? null : response;
  } finally {
    queuePlace.set(null);
  }
}

function whenAborted(signal: AbortSignal): Promise<unknown> {
  return signal.aborted ? Promise.resolve() : new Promise((done) => signal.addEventListener("abort", done));
}
