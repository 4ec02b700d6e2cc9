import { useEffect, useRef, useState } from "preact/hooks";
import { Socket } from "./socket";

/** A busy server's lobby changes many times a second; nobody can read it that fast. */
const CALM_MS = 1_000;

/** Calls `changed` whenever the list of public rooms may have changed. True while it has no way to know. */
export function useLobby(changed: () => void): boolean {
  const [lost, setLost] = useState(false);
  const latest = useRef(changed);
  latest.current = changed;

  useEffect(() => {
    let timer = 0;
    const soon = () => {
      timer ||= setTimeout(() => {
        timer = 0;
        latest.current();
      }, CALM_MS);
    };
    const socket = new Socket({
      path: () => "lobby",
      opened: () => {
        setLost(false);
        soon();
      },
      received: (frame) => frame.type === "lobby" && soon(),
      dropped: () => setLost(true),
    });
    socket.start();
    return () => {
      socket.stop();
      clearTimeout(timer);
    };
  }, []);

  return lost;
}
