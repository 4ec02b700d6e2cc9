import leaves from "icon:fallen-leaf";
import owl from "icon:owl";
import { useTitle } from "../../sdk/lib/navigation";
import { Notice } from "../../sdk/ui/states";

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

export function WaysBack() {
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
