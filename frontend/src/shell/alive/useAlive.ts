import { useEffect } from "preact/hooks";
import type { Cue, Step, View } from "../../sdk/contract";
import { roomTitle } from "../lib/catalogue";
import { prefersStillness } from "../../sdk/lib/media";
import type { RoomContext } from "../room/context";
import { cuesOf, happening, isTurnOf } from "./cues";
import { mayNotify, notify } from "./notification";
import { muted } from "./settings";
import { Speaker } from "./speaker";
import { play, rest, wake } from "./synth";

/** Sounds what happens in a live room, and calls back a player who is in another tab. */
export function useAlive({ connection, board }: RoomContext): void {
  useEffect(() => {
    const speaker = new Speaker(connection.id);
    const life = new AbortController();
    let seen = connection.live.value.room;
    let timers: number[] = [];
    let withdraw: (() => void) | null = null;

    function sound(step: Step<View>, seat: number | null) {
      const { moves, call } = cuesOf(step, board, seat);
      let cues: Cue[] = call ? [...moves, call] : moves;
      if (document.hidden) cues = call ? [{ ...call, at: 0 }] : [];
      else if (prefersStillness()) cues = call ? [{ ...call, at: 0 }] : moves.slice(0, 1);
      // As on the boards, a new animation cuts the last one short.
      if (moves.length > 1) hush();
      for (const { sound, at } of cues) timers.push(setTimeout(() => muted.value || play(sound), at));
    }

    function hush() {
      timers.forEach(clearTimeout);
      timers = [];
    }

    function callOff() {
      withdraw?.();
      withdraw = null;
    }

    function follow() {
      const { room } = connection.live.value;
      const before = seen;
      seen = room;
      if (!room || !before || room.seq === before.seq) return;
      const myTurn = isTurnOf(room.seat, room.state, board);
      if (!myTurn) callOff();
      if (!speaker.chosen) return;

      const step = happening(connection.live.value, connection.now());
      if (step) sound(step, room.seat);
      if (myTurn && !isTurnOf(before.seat, before.state, board) && document.hidden && mayNotify()) {
        withdraw = notify(room.id, roomTitle(room));
      }
    }

    function attend() {
      if (document.hidden) return;
      speaker.claim();
      callOff();
      if (!muted.value) wake();
    }

    const { signal } = life;
    for (const type of ["click", "keydown", "focus", "pageshow"]) addEventListener(type, attend, { signal });
    document.addEventListener("visibilitychange", attend, { signal });
    addEventListener("pagehide", () => speaker.resign(), { signal });
    attend();
    const stops = [connection.live.subscribe(follow), () => life.abort(), () => speaker.close()];
    return () => [...stops, hush, callOff, rest].forEach((stop) => stop());
  }, [connection, board]);
}
