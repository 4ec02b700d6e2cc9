import padlock from "icon:locked";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../sdk/lib/words";
import { Avatar } from "../../sdk/ui/Avatar";
import { doorOf } from "../lib/words";
import { Code, QrCode } from "../parts/Code";
import type { Gathering } from "../types";
import { LocalLinks } from "../../shell/room/LocalLinks";

const FEW = 8;
const NAMED = 40;

export function Arrivals({ gathering: { id, code, link, locked, members } }: { gathering: Gathering }) {
  const players = members.filter(({ plays }) => plays);
  const [list, fitting] = useFitting(players.map(({ name }) => name).join());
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
      {link && !locked && <LocalLinks link={link} />}
      <h2>{players.length === 0 ? "Waiting for players…" : counted(players.length, "player")}</h2>
      {/* Newest first, so that whoever has just joined sees their name, however many do not fit. */}
      <ul ref={list} class="ga-names" data-few={players.length <= FEW || undefined}>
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
      <p class="ga-more muted">{players.length > fitting && `and ${players.length - fitting} more`}</p>
    </div>
  );
}

/** How many of a list's items are within its box. It counts again when `contents` or the box changes. */
function useFitting(contents: string) {
  const list = useRef<HTMLUListElement>(null);
  const [fitting, setFitting] = useState(Infinity);
  useLayoutEffect(() => {
    const box = list.current!;
    const items = [...box.querySelectorAll("li")];
    const measure = () =>
      setFitting(items.filter((item) => item.offsetTop + item.offsetHeight / 2 < box.clientHeight).length);
    // The items too, since they change in width when the font arrives.
    const observer = new ResizeObserver(measure);
    for (const element of [box, ...items]) observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [contents]);
  return [list, fitting] as const;
}
