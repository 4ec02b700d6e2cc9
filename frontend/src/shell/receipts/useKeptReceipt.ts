import { useEffect, useState } from "preact/hooks";
import { roomTitle } from "../lib/catalogue";
import type { Live, Room } from "../live/connection";
import { forget, type Kept, renew } from "./kept";

// A crowd may be watching, so spectators ask seldom, and not all at the moment when a game ends.
const PLAYER = { everyMs: 10_000, spreadMs: 0 };
const SPECTATOR = { everyMs: 60_000, spreadMs: 2_000 };

/**
 * Renews a room's receipt on arriving, on reconnecting, when the status changes, and now and then between.
 * Gives the one that is kept, and a way to start again from the log as it is now.
 */
export function useKeptReceipt(room: Room, link: Live["link"]): [Kept | undefined, () => void] {
  const [latest, setLatest] = useState<Kept>();
  const kept = latest?.receipt.room === room.id ? latest : undefined;
  const seated = room.seat !== null;
  const { everyMs, spreadMs } = seated ? PLAYER : SPECTATOR;
  const behind = kept?.receipt.head !== room.head && !kept?.contradicted;

  // After a failure the old receipt stays, and the next round asks again.
  const ask = () => renew(room.id, room.game, room.seat !== null, roomTitle(room)).then(setLatest, () => {});

  useEffect(() => {
    if (link !== "live") return;
    const timer = setTimeout(ask, Math.random() * spreadMs);
    return () => clearTimeout(timer);
  }, [room.id, link, seated, room.state.status, room.state.revealed]);

  useEffect(() => {
    if (link !== "live" || !behind) return;
    const timer = setInterval(ask, everyMs);
    return () => clearInterval(timer);
  }, [room.id, link, seated, behind]);

  function startAgain() {
    forget(room.id);
    setLatest(undefined);
    void ask();
  }

  return [kept, startAgain];
}
