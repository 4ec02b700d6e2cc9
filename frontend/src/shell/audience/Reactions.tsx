import { useEffect, useState } from "preact/hooks";
import { api, explain } from "../../sdk/lib/api";
import { recall, remember } from "../../sdk/lib/preferences";
import { asPlayer } from "../../sdk/lib/session";
import { Store, useStore } from "../../sdk/lib/store";
import type { Connection } from "../live/connection";
import { type Reaction, ReactionButtons, REACTIONS } from "../room/reactions";
import { Refusal } from "../../sdk/ui/states";

const AFLOAT_MS = 2_600;
const MOST_AFLOAT = 12;

export const reactionsShown = new Store(recall("reactions") !== "muted");
reactionsShown.subscribe(() => remember("reactions", reactionsShown.value ? "shown" : "muted"));

export function Applause({ room }: { room: string }) {
  const [refusal, setRefusal] = useState<string | null>(null);
  const send = (reaction: Reaction) =>
    asPlayer(() => api.post(`rooms/${room}/reactions`, { reaction })).then(
      () => setRefusal(null),
      (error) => setRefusal(explain(error)),
    );
  return (
    <>
      <ReactionButtons label="React to the game" onPress={send} />
      <Refusal>{refusal}</Refusal>
    </>
  );
}

/** Spectators' reactions, drifting up the edge of the page. They are decoration, and are not read out. */
export function Cheers({ connection }: { connection: Connection }) {
  const latest = useStore(connection.cheers);
  const [afloat, setAfloat] = useState<{ key: number; reaction: Reaction; count: number }[]>([]);

  useEffect(() => {
    if (!latest || document.hidden) return;
    const fresh = Object.entries(latest).map(([reaction, count]) => ({
      key: Math.random(),
      reaction: reaction as Reaction,
      count,
    }));
    setAfloat((old) => [...old, ...fresh].slice(-MOST_AFLOAT));
    setTimeout(() => setAfloat((old) => old.filter((one) => !fresh.includes(one))), AFLOAT_MS);
  }, [latest]);

  if (!useStore(reactionsShown)) return null;
  return (
    <div class="cheers" aria-hidden="true">
      {afloat.map(({ key, reaction, count }) => (
        <span key={key} data-reaction={reaction} style={{ "--lane": String(key) }}>
          <img src={REACTIONS[reaction].icon} alt="" />
          {count > 1 && <b>×{count}</b>}
        </span>
      ))}
    </div>
  );
}
