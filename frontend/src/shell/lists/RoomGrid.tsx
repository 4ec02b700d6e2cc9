import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import type { Loaded } from "../../sdk/lib/async";
import { Failure, Loading } from "../../sdk/ui/states";
import { RoomCard } from "./RoomCard";
import "./lists.css";

const TICK_MS = 30_000;

interface Props {
  page: Loaded<Wire["ListingPage"]>;
  limit?: number;
  /** Shown when there are no rooms. */
  children?: ComponentChildren;
}

export function RoomGrid({ page: { data, error, reload }, limit, children }: Props) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);

  if (!data) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  if (data.results.length === 0) return <div class="room-grid-empty">{children}</div>;
  return (
    <ul class="room-grid">
      {data.results.slice(0, limit).map((listing) => (
        <RoomCard key={listing.id} listing={listing} now={now} />
      ))}
    </ul>
  );
}
