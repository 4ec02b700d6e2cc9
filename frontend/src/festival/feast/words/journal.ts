// Journal entries, which are also what a screen reader hears. They hold only what everybody may know.
import { counted, listed, tamed, type JournalEntry, type NameOf } from "../../../sdk";
import { factsOf, ofType, reportOf, type Fact, type FeastStep, type State } from "../types";
import { deed, holders, named, patience } from "./labels";
import { roundLines } from "./rounds";

export function journal(step: FeastStep, nameOf: NameOf): JournalEntry | null {
  const { event, before, after } = step;
  const [actor, report] = [nameOf(event.seat), reportOf(step)];
  if (!before) {
    const size = `${counted(after.places.length, "player")} and ${counted(after.guests.length, "guest")}`;
    return { title: `${actor} laid the table for a feast.`, lines: [`${tamed(after.title)}, for ${size}.`] };
  }
  if (report) {
    const lines = roundLines(after, report, holders(after, nameOf)).map(({ text }) => text);
    return { title: `Round ${report.round}`, lines: [...lines, ...outlook(after)] };
  }
  if (after.begun && !before.begun) return { title: "Every place is taken, so the feast begins." };
  if (event.action.type === "close" && ofType(factsOf(step), "feast_ended").length === 0) {
    return { title: "The secret is revealed, so every choice can be checked.", minor: true };
  }
  return factsOf(step).flatMap((fact) => tell(fact, step, actor) ?? [])[0] ?? null;
}

function tell(fact: Fact, { before, after }: FeastStep, actor: string): JournalEntry | null {
  switch (fact.type) {
    case "chose": {
      const again = before?.places[fact.place]!.chosen;
      return { title: again ? `${actor} chose again.` : `${actor} has chosen.`, minor: true };
    }
    case "pinned_clue":
      return { title: `${actor} pinned a clue.`, lines: [tamed(after.pinned.at(-1)!.text)] };
    case "pinned_choice":
      return { title: `${actor} pinned a choice: to ${deed(after, fact.choice)}.` };
    case "resumed":
      return { title: `${actor} is back.`, minor: true };
    case "feast_ended":
      return { title: `${actor} ended the feast.`, lines: ["The wood is uncovered."] };
    default:
      return null;
  }
}

function outlook(state: State): string[] {
  if (state.ending) return [`${verdict(state).title} ${counted(state.ending.stars, "star")} of 3.`];
  const leaving = state.guests.filter(
    (guest) => guest.status === "waiting" && patience(guest, state.round) === 1,
  );
  return leaving.length > 0 ? [`Round ${state.round} is the last for ${listed(leaving.map(named))}.`] : [];
}

export function verdict({ status, guests }: State): { title: string; story: string } {
  const who = (fate: string) => listed(guests.filter((guest) => guest.status === fate).map(named));
  const content = guests.filter((guest) => guest.status === "content").length;
  const mishaps = [
    who("hungry") && `${who("hungry")} left hungry.`,
    who("poisoned") && `${who("poisoned")} ate poison.`,
  ];
  const story = [`${content} of ${guests.length} guests went home content.`, ...mishaps]
    .filter(Boolean)
    .join(" ");
  if (status === "won")
    return { title: content === guests.length ? "A perfect feast!" : "The feast is won!", story };
  return { title: status === "lost" ? "The feast is lost." : "The feast was ended early.", story };
}
