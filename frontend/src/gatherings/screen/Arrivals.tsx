import padlock from "icon:locked";
import { count } from "../../shell/lib/words";
import { Avatar } from "../../shell/ui/Avatar";
import { doorOf } from "../lib/words";
import { Code, QrCode } from "../parts/Code";
import type { Gathering } from "../types";

const FEW = 8;
const NAMED = 40;

export function Arrivals({ gathering: { id, code, link, locked, members } }: { gathering: Gathering }) {
  const players = members.filter(({ plays }) => plays);
  return (
    <div class="ga-arrivals">
      {code && link && !locked ? (
        <div class="ga-poster">
          <p>
            Go to <b>{doorOf(link)}</b> and type <Code code={code} />
          </p>
          <QrCode id={id} code={code} />
        </div>
      ) : (
        <div class="ga-poster">
          <p>{locked ? "The door is locked." : "The code has expired."}</p>
          <img class="ga-padlock" src={padlock} alt="" />
        </div>
      )}
      <h2>{players.length === 0 ? "Waiting for players…" : count(players.length, "player")}</h2>
      {/* Newest first, so that whoever has just joined sees their name, however many do not fit. */}
      <ul class="ga-names" data-few={players.length <= FEW || undefined}>
        {players
          .slice(-NAMED)
          .reverse()
          .map(({ member, name }) => (
            <li key={member}>
              <Avatar seat={member} name={name} />
              <bdi>{name}</bdi>
            </li>
          ))}
      </ul>
    </div>
  );
}
