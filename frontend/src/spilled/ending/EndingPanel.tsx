import snail from "icon:snail";
import type { ComponentChildren, Ref } from "preact";
import { useState } from "preact/hooks";
import type { AnyState, AnyProps } from "../types";
import { counted } from "../../sdk";
import { mushroomsOn } from "../words/names";
import { Confetti } from "./Confetti";
import "./ending.css";
import { NextGameDialog } from "./NextGameDialog";

export interface Verdict {
  icon: string;
  title: string;
  detail: string;
}

interface Props {
  table: AnyProps;
  verdict: Verdict;
  /** What stands beside the verdict. */
  aside: ComponentChildren;
  /** Buttons that matter more than Play again, and those that matter less. */
  first?: ComponentChildren;
  last: ComponentChildren;
  /** Notes under the buttons. */
  children: ComponentChildren;
  panel?: Ref<HTMLDivElement>;
}

export function EndingPanel({ table, verdict, aside, first, last, children, panel }: Props) {
  const { state, steps, playAgain, playAgainWith } = table;
  const [choosing, setChoosing] = useState(false);
  const won = state.status === "won";
  const playtest = "playtest" in state && state.playtest;
  return (
    <div ref={panel} class="sp-ending panel" data-won={won || undefined}>
      {won && steps.length > 0 && <Confetti />}
      <div class="sp-verdict">
        <img src={verdict.icon} alt="" />
        <div>
          <h2 tabIndex={-1} data-home>
            {verdict.title}
          </h2>
          <p>{verdict.detail}</p>
        </div>
        <div class="row">
          {first}
          {playAgain && (
            <button type="button" class={first ? "button" : "button primary"} onClick={playAgain}>
              Play again
            </button>
          )}
          {playAgainWith && !playtest && (
            <button type="button" class="button" onClick={() => setChoosing(true)}>
              Change level…
            </button>
          )}
          {last}
        </div>
        {children}
      </div>
      {aside}
      {choosing && playAgainWith && (
        <NextGameDialog state={state} start={playAgainWith} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}

export function loss(state: AnyState): Verdict {
  const left = mushroomsOn(state);
  const detail = `The week is over, with ${counted(left, "mushroom")} still out there.`;
  return { icon: snail, title: left <= 3 ? "So close!" : "Out of time", detail };
}
