import type { Wire } from "../../sdk/wire";
import { Mounted } from "../boards/Mounted";
import { captionOf, hasSummary, partsOf, useFront } from "../fronts/load";
import { Picture } from "../fronts/Picture";
import { roomTitle, variantOf } from "../lib/catalogue";
import { replayPath, roomPath } from "../../sdk/lib/rooms";
import { verdict } from "../lib/match";
import { ago, called, namer } from "../lib/words";
import { capitalised, listed } from "../../sdk/lib/words";
import { ReportButton } from "../safety/ReportButton";
import { inRoom } from "../safety/subjects";
import { Avatar } from "../../sdk/ui/Avatar";

const FACES = 3;

export function RoomCard({ listing, now }: { listing: Wire["Listing"]; now: number }) {
  const { id, summary, players, updated, visibility, opens } = listing;
  const variant = variantOf(listing);
  const front = useFront(variant?.game);
  const parts = variant ? partsOf(front, variant) : {};
  return (
    <li>
      <a class="room-card" href={opens ? { room: roomPath, replay: replayPath }[opens](id) : undefined}>
        <div class="room-card-board" aria-hidden="true">
          {front && parts.thumbnail && hasSummary(listing) ? (
            <Mounted
              mount={parts.thumbnail}
              styles={front.styles}
              props={() => ({ summary })}
              changes={[summary]}
            />
          ) : (
            (front || !variant) && <Picture variant={variant} />
          )}
        </div>
        <div class="room-card-text">
          <div class="room-card-line">
            <h3>{roomTitle(listing)}</h3>
            {variant ? <Status listing={listing} /> : <span class="tag">Not installed</span>}
          </div>
          <p class="small">
            {captionOf(parts, listing)} {winners(listing)}{" "}
            {players.some(({ bot, crowd }) => bot && !crowd) && <span class="tag info">with bots</span>}{" "}
            {players.some(({ crowd }) => crowd) && <span class="tag info">with the crowd</span>}{" "}
            {visibility !== "public" && <span class="tag info">{visibility}</span>}
            {!opens && <span class="muted"> You have no seat there now.</span>}
          </p>
          <p class="room-card-line muted small">
            <span class="faces">
              {players.slice(0, FACES).map((player) => (
                <Avatar seat={player.seat} name={called(player)} />
              ))}
            </span>
            <span class="room-card-names">{listed(players.map(called)) || "Nobody is seated"}</span>
            <time dateTime={updated}>{ago(updated, now)}</time>
          </p>
        </div>
      </a>
      {visibility === "public" && <ReportButton {...inRoom(listing)} label="Report this game or a name" />}
    </li>
  );
}

/** Such as "Ann won, 5–3.", for a game that some won and others lost. */
function winners({ results, players }: Wire["Listing"]): string | null {
  if (!results?.some(({ won }) => won) || results.every(({ won }) => won)) return null;
  const score = results.length === 2 ? `, ${results.map(({ points }) => points).join("–")}` : "";
  return `${verdict(results, namer(players))}${score}.`;
}

function Status({ listing: { status, live, open } }: { listing: Wire["Listing"] }) {
  if (status !== "playing")
    return <span class={status === "won" ? "tag good" : "tag"}>{capitalised(status)}</span>;
  if (open && live) return <span class="tag good">Free place</span>;
  if (!live) return <span class="tag info">Unfinished</span>;
  return (
    <span class="tag bad">
      <span class="pulse" /> Live
    </span>
  );
}
