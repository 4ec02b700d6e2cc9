import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { recall, remember } from "../../sdk/lib/preferences";
import type { Room } from "../live/connection";
import type { RoomContext } from "./context";

// Messages are numbered in order across rooms, so one mark serves a team from game to game.
const MARK = "chat.read";

export const isOwn = (message: Wire["Message"], room: Room) =>
  room.member === null ? message.seat === room.seat : message.member === room.member;

/** How many of the others' messages came while `list` was off the screen. */
export function useUnread({ messages, room }: RoomContext, list: RefObject<HTMLElement | null>): number {
  const inView = useInView(list);
  const [read, setRead] = useState(() => Number(recall(MARK)));
  const newest = messages ? (messages.at(-1)?.id ?? 0) : null;

  useEffect(() => {
    if (newest === null) return;
    setRead(inView ? newest : Math.min(read, newest));
    if (inView && newest > 0) remember(MARK, String(newest));
  }, [inView, newest]);

  return inView ? 0 : (messages ?? []).filter((each) => each.id > read && !isOwn(each, room)).length;
}

function useInView(element: RefObject<HTMLElement | null>): boolean {
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const note = (entries: IntersectionObserverEntry[]) =>
      setInView(entries.at(-1)!.intersectionRatio >= 0.9);
    const observer = new IntersectionObserver(note, { threshold: 0.9 });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return inView;
}
