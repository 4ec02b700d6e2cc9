import television from "icon:television";
import { useEffect, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { roomPath } from "../../sdk/lib/rooms";
import { siteName } from "../../sdk/lib/site";
import { useConnection } from "../live/connection";
import { useLobby } from "../live/lobby";
import { Connected } from "../room/Connected";
import { RoomView } from "../room/RoomView";
import { Failure, Loading, Notice } from "../../sdk/ui/states";

/** Long enough to see how a game ended. */
const LINGER_MS = 6_000;

export default function Tv() {
  useTitle("TV");
  const [showing, setShowing] = useState<string | null>(null);
  const featured = useLoad("featured", (signal) =>
    api.get<Wire["Featured"]>(showing ? `featured?current=${showing}` : "featured", signal),
  );
  useLobby(featured.reload);

  const next = featured.data?.room ?? null;
  const moving = next !== showing;
  // The wait does not restart when the choice changes again, or a busy lobby would keep the channel stuck.
  const [due, setDue] = useState(false);
  useEffect(() => {
    if (!moving) return setDue(false);
    const timer = setTimeout(() => setDue(true), showing ? LINGER_MS : 0);
    return () => clearTimeout(timer);
  }, [moving]);
  useEffect(() => {
    if (due) setShowing(next);
  }, [due, next]);

  if (showing) return <Channel key={showing} id={showing} moving={moving} />;
  if (featured.error) return <Failure error={featured.error} retry={featured.reload} />;
  if (!featured.data || next) return <Loading>Tuning in…</Loading>;
  return (
    <Notice icon={television} title="The wood is quiet" heading="h1">
      <p class="muted">No public game is being played. Leave this page open, and the next one will appear.</p>
      <a class="button primary" href="/">
        Start one yourself
      </a>
    </Notice>
  );
}

function Channel({ id, moving }: { id: string; moving: boolean }) {
  // Even its own players only watch a game on TV: the channel may change in mid-move.
  const [live, connection] = useConnection(id, { watching: true });
  if (live.link === "gone") return <Loading>Tuning in…</Loading>;
  return (
    <Connected live={live} connection={connection}>
      {(table) => (
        <RoomView table={table}>
          <p class="on-air small" role="status">
            <span class="tag bad">
              <span class="pulse" /> {siteName} TV
            </span>
            {moving ? "Moving on in a moment…" : "The liveliest public game right now."}
            <a href={roomPath(id)}>Stay with this game</a>
          </p>
        </RoomView>
      )}
    </Connected>
  );
}
