import { useEffect } from "preact/hooks";
import { announce, useCountdown } from "../../sdk";
import { ownPlace, type FeastProps } from "./types";
import { awaited } from "./words/prompts";

// Nobody should feel hurried while they think, so the wait is counted only near its end.
const SOON = 20;

/** With no round clock, whoever has been kept waiting may have a bot choose for the slow. Both sides are told. */
export function useTakeOver(table: FeastProps): { allowed: boolean; words: string } {
  const { state, now, isBot } = table;
  const own = ownPlace(table);
  const somebodyWaits = state.places.some(({ seat, chosen }) => chosen && seat !== null && !isBot(seat));
  const counts =
    own && (own.chosen || !own.away) && somebodyWaits && state.clock === null && awaited(state).length > 0;
  const seconds = useCountdown(counts ? state.due_at : null, now) ?? Infinity;
  const when = seconds > 0 ? `In ${seconds} s` : "Now";
  const may = own?.chosen ? "you may have a bot choose for them" : "the others may have a bot choose for you";
  const words = seconds <= SOON ? ` ${when} ${may}.` : "";

  useEffect(() => void (seconds === 0 && announce(words.trim())), [seconds === 0]);

  return { allowed: seconds === 0 && !!own?.chosen, words };
}
