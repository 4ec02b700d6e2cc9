import leaves from "icon:fallen-leaf";
import owl from "icon:owl";
import { apiUrl } from "../lib/api";
import { useTitle } from "../lib/navigation";
import { receiptLink } from "../receipts/downloads";
import { Notice } from "../ui/states";

export function NotFound() {
  useTitle("Page not found");
  return (
    <Notice icon={leaves} title="This path leads nowhere" heading="h1">
      <p class="muted">There is no page at this address. It may have been mistyped or cut short.</p>
      <WaysBack />
    </Notice>
  );
}

export function MissingRoom() {
  useTitle("Room not found");
  return (
    <Notice icon={owl} title="No room to be seen" heading="h1">
      <p class="muted">
        The link may be incomplete, or the game is private and you have no seat in it. Ask a player for the
        invite link, or <a href="/me">log in</a> if it is yours.
      </p>
      <WaysBack />
    </Notice>
  );
}

export function NotInstalled({ room, reason }: { room: string; reason: string }) {
  useTitle("Game not installed");
  return (
    <Notice icon={leaves} title="This game is not installed" heading="h1">
      <p class="muted">
        {reason} It will open again once the game is back. Meanwhile you can{" "}
        <a href={apiUrl(`rooms/${room}/log`)} download>
          download the log
        </a>{" "}
        and <a {...receiptLink(room)}>its receipt</a>.
      </p>
      <WaysBack />
    </Notice>
  );
}

function WaysBack() {
  return (
    <div class="row">
      <a class="button primary" href="/">
        Start a game
      </a>
      <a class="button" href="/lobby">
        See the lobby
      </a>
    </div>
  );
}
