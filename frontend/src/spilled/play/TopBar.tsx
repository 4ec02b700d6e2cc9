import bookIcon from "icon:open-book";
import lightBulb from "icon:light-bulb";
import { Glyph } from "../../sdk";
import { Brief, countsInRun } from "../trail/Brief";
import type { PuzzleProps } from "../types";
import { MODES, puzzleName } from "../words/labels";
import "./top-bar.css";
import { Week } from "./Week";

export type Tool = "hint" | "rewind" | "rules";

interface Props {
  table: PuzzleProps;
  /** The day that is playing out, if one is. */
  playing: number | null;
  onOpen(tool: Tool): void;
}

export function TopBar({ table: { state, seat, live }, playing, onOpen }: Props) {
  const inPlay = state.status === "playing";
  const aided = live && seat !== null && inPlay && !countsInRun(state);
  const begun = state.day > state.first_day;
  const hintsSpent = state.hint !== null && (state.hint.level === 3 || !state.hint.answer.winnable);
  return (
    <>
      <div class="sp-top">
        <Week today={playing ?? (inPlay ? state.day : null)} hauls={state.daily_hauls} />
        <p class="sp-labels">
          {puzzleName(state)}
          {state.seats.length > 1 && ` · ${MODES.find(({ value }) => value === state.mode)?.label}`}
          {state.result.rewinds > 0 && ` · Attempt ${state.result.rewinds + 1}`}
        </p>
        {aided && (
          <>
            <button
              type="button"
              class="button small"
              aria-disabled={hintsSpent}
              onClick={() => hintsSpent || onOpen("hint")}
            >
              <img src={lightBulb} alt="" />
              <span>Hint</span>
            </button>
            <button
              type="button"
              class="button small"
              aria-disabled={!begun}
              onClick={() => begun && onOpen("rewind")}
            >
              <Glyph name="rewind" />
              <span>Rewind</span>
            </button>
          </>
        )}
        <button type="button" class="button small" onClick={() => onOpen("rules")}>
          <img src={bookIcon} alt="" />
          <span>Rules</span>
        </button>
      </div>
      {(inPlay || playing !== null) && <Brief state={state} />}
    </>
  );
}
