// The daily follows the player's local date.
import { useEffect, useState } from "preact/hooks";
import { api, ApiError, enterRoom, useLoad, visibility, type Wire } from "../../sdk";

export type Today = Wire["SpilledToday"];

const TICK = 1000;

/** A correction to the device's clock. It is zero unless the device's date is not today in any time zone. */
let skew = 0;

export const now = () => new Date(Date.now() + skew);

/** As YYYY-MM-DD, in the device's time zone. */
export const dateOf = (moment: Date) =>
  new Date(Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate())).toISOString().slice(0, 10);

/** The date that a link's text begins with, unless no calendar has it. */
export function dateIn(text: string): string | null {
  const [date] = /^\d{4}-\d\d-\d\d/.exec(text) ?? [];
  // Date would read 31 February as a day in March.
  return date && new Date(date).toJSON()?.startsWith(date) ? date : null;
}

export const isPast = (date: string) => date < dateOf(now());

/** A value that follows the clock. Ticking, unlike one long timer, survives sleep and a change of zone. */
export function useClock<T>(read: (moment: Date) => T): T {
  const [, redrawFor] = useState(() => read(now()));
  useEffect(() => {
    const timer = setInterval(() => redrawFor(read(now())), TICK);
    return () => clearInterval(timer);
  }, []);
  return read(now());
}

/** Today's puzzle. It turns over at midnight, and catches up with other tabs when this one is shown. */
export function useToday() {
  const date = useClock(dateOf);
  const today = useLoad(date, (signal) => describe(date, signal));
  useEffect(() => {
    const refresh = () => document.hidden || today.reload();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, []);
  return today;
}

async function describe(date: string, signal: AbortSignal): Promise<Today> {
  const ask = (day: string) => api.get<Today>(`spilled/daily?date=${day}`, signal);
  try {
    const reply = await ask(date);
    if (!reply.over) return reply;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 400)) throw error;
  }
  skew = Date.parse((await api.get<Today>("spilled/daily", signal)).now) - Date.now();
  return ask(dateOf(now()));
}

/** Goes to the player's one game of this date. Rejects with an ApiError. */
export const playDaily = (date: string) =>
  enterRoom("spilled/daily", { date, archive: isPast(date), visibility: visibility.value });

const LABELS = {
  playing: "Carry on",
  won: "See your game",
  lost: "Go back and retry",
  closed: "See your game",
};

export function dailyLabel({ date, mine }: Today): string {
  if (mine) return LABELS[mine.summary.status];
  return isPast(date) ? "Play this puzzle" : "Play today’s puzzle";
}
