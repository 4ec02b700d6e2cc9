// The post-mortem in words. A move is judged by what its player could see, and never by hindsight.
import { capitalised, counted, listed, type Wire } from "../../sdk";
import { sameMove, type HandsState, type HandsProps, type Move } from "../types";
import { choiceName, critterName } from "../words/names";

export type Review = Wire["SpilledHandsReview"];
export type Day = Review["days"][number];
export type Prospect = Day["options"][number];

export const playedOn = (day: Day): Prospect => day.options.find(({ move }) => sameMove(move, day.played))!;

export function moveOn(state: HandsState, day: Day, move: Move): string {
  return move === "wait" ? "waiting" : choiceName(state, day.hands[day.place]![move[0]], move[1]);
}

export function playerOn({ state, seat, nameOf }: HandsProps, day: Day): string {
  if (day.seat === null) return state.result.forked ? "whoever held that hand" : "a stand-in";
  return day.seat === seat ? "you" : nameOf(day.seat);
}

/** A word for a day, and the colour of its tag. */
export function markOf({ losing_day }: Review, day: Day): { word: string; tone: string } {
  if (day.winning_lines === 0) return { word: "Already lost", tone: "plain" };
  if (day.verdict === "sound") return { word: "Sound", tone: "good" };
  if (day.verdict === "bad_luck") return { word: "Bad luck", tone: "info" };
  return day.board.day === losing_day ? { word: "Mistake", tone: "bad" } : { word: "Risky", tone: "" };
}

/** The likeliest moves and the one that was made. Two cards of a kind are one choice. */
export function shortlist(state: HandsState, day: Day, length: number): Prospect[] {
  const played = playedOn(day);
  const name = ({ move }: Prospect) => moveOn(state, day, move);
  const distinct = day.options.filter((option) =>
    name(option) === name(played)
      ? option === played
      : option === day.options.find((one) => name(one) === name(option)),
  );
  return distinct.filter((option, rank) => rank < length || option === played);
}

export function sightOn(state: HandsState, day: Day): string {
  const names = (critters: Day["hands"][number]) => listed(critters.map((one) => critterName(state, one)));
  const others = day.hands.flatMap((hand, place) => (place === day.place ? [] : hand));
  const shown = others.filter(({ id }) => day.shown.includes(id));
  const hidden = others.filter(({ id }) => !day.shown.includes(id));
  return [
    `In hand: ${names(day.hands[day.place]!) || "nothing"}.`,
    ...(shown.length > 0 ? [`Shown by the others: ${names(shown)}.`] : []),
    ...(hidden.length > 0 ? [`Hidden then: ${names(hidden)}.`] : []),
  ].join(" ");
}

export function diagnosis(table: HandsProps, review: Review): { headline: string; story: string } {
  const { state } = table;
  const fatal = review.days.find(({ board }) => board.day === review.losing_day);
  if (!fatal) return unbeaten(state, review);

  const who = playerOn(table, fatal);
  const played = playedOn(fatal);
  const name = ({ move }: Prospect) => moveOn(state, fatal, move);
  const deed = `${capitalised(who)} chose ${name(played)}`;
  const rescue = fatal.options.find((option) => option.winning_lines > 0)!;
  if (fatal.verdict === "mistake") {
    return {
      headline: `The win slipped away on day ${fatal.board.day}`,
      story:
        `${deed}, which had ${odds(played)} from what ${who} could see. ${capitalised(name(rescue))} had ` +
        `${odds(rescue)}, and would have kept the win alive. One to look out for next time.`,
    };
  }
  return {
    headline: `Bad luck on day ${fatal.board.day}: nobody is to blame`,
    story:
      `${deed}, and from what ${who} could see, no winning move looked much better. ` +
      `Only with every card face up is it plain that ${name(rescue)} would have kept the win alive.`,
  };
}

function unbeaten(state: HandsState, { days }: Review) {
  if (days[0]?.winning_lines === 0) {
    return { headline: "Nobody is to blame", story: "This deal could never be won." };
  }
  if (state.status !== "won") {
    return { headline: "There was still a way", story: "The game could have been won when it was ended." };
  }
  const risks = days.filter(({ verdict }) => verdict === "mistake").length;
  const ways = `With every card face up, this deal had ${counted(days[0]?.winning_lines ?? 0, "winning line")}.`;
  return risks === 0
    ? {
        headline: "Well played, all round",
        story: `Every move was sound, for what its player could see. ${ways}`,
      }
    : {
        headline: "Fortune favoured you",
        story: `The team got away with ${counted(risks, "risky move")}. ${ways}`,
      };
}

const odds = ({ chance }: Prospect) => (chance === 0 ? "next to no chance" : `a chance of about ${chance}%`);
