import leaves from "icon:fallen-leaf";
import { apiUrl } from "../../sdk/lib/api";
import { useTitle } from "../../sdk/lib/navigation";
import type { Trouble } from "../live/trouble";
import { WaysBack } from "../pages/NotFound";
import { receiptLink } from "../receipts/downloads";
import { Notice } from "../../sdk/ui/states";

const WORDS = {
  not_installed: {
    title: "This game is not installed",
    what: "This server no longer has the game that was played here.",
    until: "It will open again once the game is back.",
  },
  rules_changed: {
    title: "This game's rules have changed",
    what: "They were edited after this game was played, and your moves would now turn out differently.",
    until: "It will open again, just as you left it, once whoever runs this site puts the old rules back.",
  },
  game_fault: {
    title: "This game has a bug",
    what: "It could not show you the table.",
    until: "It will open again once whoever runs this site has mended it.",
  },
};

export function Unplayable({ room, trouble }: { room: string; trouble: Trouble }) {
  const { title, what, until } = WORDS[trouble.code];
  useTitle(title);
  return (
    <Notice icon={leaves} title={title} heading="h1">
      <p class="muted" role="alert">
        {what} Every move is kept. {until}
      </p>
      <p class="muted">
        Meanwhile you can{" "}
        <a href={apiUrl(`rooms/${room}/log`)} download>
          download the log
        </a>{" "}
        and <a {...receiptLink(room)}>its receipt</a>.
      </p>
      <WaysBack />
      {trouble.code !== "game_fault" && <p class="muted small">{trouble.detail}</p>}
    </Notice>
  );
}
