import type { HostedBoard } from "../boards/host";
import type { JournalEntry, NameOf, Step, View } from "../../sdk/contract";
import type { Wire } from "../../sdk/wire";
import { isolated } from "../../sdk/lib/names";
import { counted } from "../../sdk/lib/words";
import { isMatch, resultsOf, verdict } from "./match";

/** What to call a player: told apart from a namesake, marked if a bot, and safe inside a sentence. */
export const called = ({ name, label, bot, crowd }: Wire["SeatName"]) =>
  isolated(label ?? name) + (bot && !crowd ? " (bot)" : "");

export const botsAmong = (players: Wire["SeatName"][]) => (seat: number) =>
  players.some((player) => player.seat === seat && player.bot);

/** A log names seats, not people, so an uploaded one has only numbers to go by. */
export function namer(players: Wire["SeatName"][]): NameOf {
  const names = new Map(players.map((player) => [player.seat, called(player)]));
  return (seat) => names.get(seat) || `Player ${seat + 1}`;
}

export function ago(timestamp: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(timestamp)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${counted(Math.floor(minutes / 60), "hour")} ago`;
  return new Date(timestamp).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** Words for any step: the shell's own for comings and goings, and the game's for the rest. */
export function entryFor(step: Step<View>, board: HostedBoard, nameOf: NameOf): JournalEntry {
  const own = board.journal(step, nameOf);
  const clock = clockTitle(step, nameOf);
  if (clock) return { title: clock, lines: own ? [own.title, ...(own.lines ?? [])] : [] };
  const seating = seatingTitle(step, nameOf);
  if (!seating) return own ?? plainEntry(step, nameOf);

  const lines = own ? [own.title, ...(own.lines ?? [])] : [];
  const { host } = step.after;
  if (host !== null && host !== step.before?.host) lines.unshift(`${nameOf(host)} is now the host.`);
  return { title: seating, lines, minor: !own || own.minor, toldToActor: own?.toldToActor };
}

/** An entry as one run of sentences. */
export function spoken({ title, lines = [] }: JournalEntry): string {
  return [title, ...lines].map((line) => (/[.!?]$/.test(line) ? line : `${line}.`)).join(" ");
}

function seatingTitle({ event }: Step<View>, nameOf: NameOf): string | null {
  const actor = nameOf(event.seat);
  switch (event.action.type) {
    case "join":
      return `${actor} joined`;
    case "leave":
      return `${actor} left`;
    case "take_host":
      return `${actor} took over from ${event.action.answer === undefined ? "an absent host" : "a bot"}`;
    case "remove":
      return `${actor} removed ${nameOf(Number(event.action.seat))}`;
    default:
      return null;
  }
}

/** The events with which the server starts and times a game. */
function clockTitle({ event, after }: Step<View>, nameOf: NameOf): string | null {
  if (!isMatch(after)) return null;
  switch (event.action.type) {
    case "begin":
      return `${nameOf(event.seat)} began the game`;
    case "time_up":
      return "Time is up";
    case "time_back":
      return `The server was down, so ${counted(Math.round(Number(event.action.ms) / 1000), "second")} were given back`;
    default:
      return null;
  }
}

function plainEntry({ event, after }: Step<View>, nameOf: NameOf): JournalEntry {
  const actor = nameOf(event.seat);
  if (event.action.type === "close") {
    const results = resultsOf(after);
    if (results) return { title: verdict(results, nameOf) };
    return { title: event.id === null ? "The game is over" : `${actor} closed the game`, minor: true };
  }
  return {
    title: event.seq === 0 ? `${actor} opened the room` : `${actor}: ${event.action.type}`,
    minor: true,
  };
}
