import type { ComponentChildren } from "preact";
import { useCurrentGathering } from "../../gatherings/door/current";
import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { captionOf, partsOf, useFront } from "../fronts/load";
import { variantOf, type Variant } from "../lib/catalogue";
import { gatheringPath, roomPath } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { Glyph } from "../../sdk/ui/Glyph";

const RESUMABLE = 3;

/** What the player is in the middle of. It takes the place of `children`, so nothing moves when it arrives. */
export function Resume({ children }: { children: ComponentChildren }) {
  const gathering = useCurrentGathering();
  const mine = useApi<Wire["ListingPage"]>(usePlayer() ? "me/rooms?brief=true&status=playing" : null);
  const rooms = mine.data?.results.filter(variantOf) ?? [];
  if (!gathering && rooms.length === 0) return <>{children}</>;
  return (
    <ul class="resume" aria-label="Your unfinished games">
      {gathering && (
        <Way to={gatheringPath(gathering.id)} note="Your gathering">
          Back to <bdi>{gathering.title}</bdi>
        </Way>
      )}
      {rooms.slice(0, RESUMABLE).map((listing) => (
        <Unfinished key={listing.id} listing={listing} variant={variantOf(listing)!} />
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

function Unfinished({ listing, variant }: { listing: Wire["Listing"]; variant: Variant }) {
  const parts = partsOf(useFront(variant.game), variant);
  return (
    <Way to={roomPath(listing.id)} note={captionOf(parts, listing)}>
      Resume {variant.title}
    </Way>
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
