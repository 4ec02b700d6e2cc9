import { useEffect, useState } from "preact/hooks";
import { announce } from "../../../sdk";
import { hasLearnt, markLearnt } from "../front/learning";
import { ownPlace, type State, type FeastProps } from "../types";

export interface Lesson {
  /** The part of the scene that it lights up. */
  about: "table" | "wood" | "clues" | "team";
  text: string;
  last: boolean;
  next(): void;
  end(): void;
}

function lessons({ limits, places }: State): [Lesson["about"], string][] {
  const team = places.length > 1;
  return [
    [
      "table",
      `Each guest shows their order, and how many rounds they will wait. Only ${limits.may_go_hungry} may go unfed.`,
    ],
    [
      "wood",
      "Trees have mushrooms and bushes have berries. One tree is poisonous: only a guest with a shield can eat from it.",
    ],
    [
      "clues",
      team
        ? "Only you see your clues, and the signs in the wood show what follows from them. A pin shares one with the team."
        : "Your clues are true. The signs in the wood show what follows from them: how much is left, and what is safe.",
    ],
    [
      "team",
      `Each round, ${team ? "all choose one thing in secret" : "do one thing"}: press a plant to fill your basket, or a guest to serve them from it.`,
    ],
  ];
}

/** A look round the scene before a newcomer's first choice, whether they asked for a guide or came by invitation. */
export function useTour(table: FeastProps): Lesson | null {
  const { state } = table;
  const own = ownPlace(table);
  const [at, setAt] = useState(() => (!hasLearnt() || (state.guided && state.round === 1) ? 0 : Infinity));
  const all = lessons(state);
  const lesson = own && state.choices.length > 0 && !own.chosen ? all[at] : undefined;

  function end() {
    markLearnt();
    setAt(Infinity);
  }

  useEffect(() => void (lesson && announce(lesson[1])), [lesson?.[1]]);

  if (!lesson) return null;
  const last = at === all.length - 1;
  return { about: lesson[0], text: lesson[1], last, next: last ? end : () => setAt(at + 1), end };
}

export function Tour({ lesson: { text, last, next, end } }: { lesson: Lesson }) {
  return (
    <section class="feast-prompt" aria-label="Guide">
      <div class="feast-words">
        <p data-guide="true">{text}</p>
      </div>
      <div class="feast-moves">
        <button type="button" class="button moss small" onClick={next}>
          {last ? "Got it" : "Next"}
        </button>
        {!last && (
          <button type="button" class="feast-chip" aria-label="Skip the guide" onClick={end}>
            Skip
          </button>
        )}
      </div>
    </section>
  );
}
