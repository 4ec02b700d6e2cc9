import type { ComponentChildren } from "preact";
import { useCurrentGathering } from "../../gatherings/door/current";
import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { frontOf, roomTitle } from "../lib/catalogue";
import { gatheringPath, roomPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { Glyph } from "../../sdk/ui/Glyph";

const RESUMABLE = 3;

/** What the player is in the middle of. It takes the place of `children`, so nothing moves when it arrives. */
export function Resume({ children }: { children: ComponentChildren }) {
  const gathering = useCurrentGathering();
  const mine = useApi<Wire["ListingPage"]>(usePlayer() ? "me/rooms?brief=true&status=playing" : null);
  const rooms = mine.data?.results.filter(({ game }) => frontOf(game)) ?? [];
  if (!gathering && rooms.length === 0) return <>{children}</>;
  return (
    <ul class="resume" aria-label="Your unfinished games">
      {gathering && (
        <Way to={gatheringPath(gathering.id)} note="Your gathering">
          Back to <bdi>{gathering.title}</bdi>
        </Way>
      )}
      {rooms.slice(0, RESUMABLE).map(({ id, game, summary }) => (
        <Way key={id} to={roomPath(id)} note={frontOf(game)!.caption(summary)}>
          Resume {roomTitle({ game, summary })}
        </Way>
      ))}
      {rooms.length > RESUMABLE && (
        <li>
          <a class="button" href="/me">
            All your games
          </a>
        </li>
      )}
    </ul>
  );
}

function Way({ to, note, children }: { to: string; note: string; children: ComponentChildren }) {
  return (
    <li>
      <a class="button moss" href={to}>
        <Glyph name="play" />
        <span>
          <b>{children}</b> <small>{note}</small>
        </span>
      </a>
    </li>
  );
}
