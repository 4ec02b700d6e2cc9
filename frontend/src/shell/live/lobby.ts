import { useEffect, useRef } from "preact/hooks";
import { Socket } from "./socket";

/** A busy server's lobby changes many times a second; nobody can read it that fast. */
const CALM_MS = 1_000;

/** Calls `changed` when the list of public rooms may have changed, a reconnection included. */
export function useLobby(changed: () => void): void {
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
      opened: soon,
      received: (frame) => frame.type === "lobby" && soon(),
      dropped: () => {},
    });
    socket.start();
    return () => {
      socket.stop();
      clearTimeout(timer);
    };
  }, []);
}
