import { useLayoutEffect, useRef } from "preact/hooks";
import { announce } from "../sdk/lib/announce";
import { navigate, useAddress } from "../sdk/lib/navigation";
import { gatheringPath } from "../sdk/lib/rooms";
import { Desk } from "./host/Desk";
import { useDraft } from "./host/draft";
import { useWakeLock } from "./lib/wakefulness";
import { Attending, type Present } from "./parts/Attending";
import { AtReplay, AtTable } from "./player/AtTable";
import { Lounge } from "./player/Lounge";
import type { Place } from "./types";

/** Tables are shown within this page, so that whatever a member is looking at, the next round can call them. */
export default function GatheringPage({ id }: { id: string }) {
  return <Attending id={id}>{(present) => <Inside {...present} />}</Attending>;
}

function Inside(present: Present) {
  const { place, whole, now } = present;
  const query = useAddress().searchParams;
  const [table, replay, at] = ["table", "replay", "at"].map((name) => query.get(name));
  // Here, so that the host's choices outlast a visit to a table.
  const draft = useDraft();
  useCall(place);
  useWakeLock();

  if (table) return <AtTable key={table} room={table} place={place} whole={whole} now={now} />;
  if (replay)
    return (
      <AtReplay key={replay} room={replay} at={at ? Number(at) || 0 : undefined} place={place} now={now} />
    );
  return whole ? <Desk gathering={whole} now={now} draft={draft} /> : <Lounge place={place} now={now} />;
}

/** Goes to each table that the member is given, but only once, so that they can leave it and look around. */
function useCall({ id, status, room, round, you }: Place): void {
  const waiting = status === "playing" && you.plays && you.table_status === "playing" ? room : null;
  const answered = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (!waiting || waiting === answered.current) return;
    answered.current = waiting;
    announce(`Round ${round} is on. You are at table ${you.table}.`);
    navigate(gatheringPath(id, { table: waiting }), { replace: true });
    scrollTo(0, 0);
  }, [waiting]);
}
