import bookIcon from "icon:open-book";
import lightBulb from "icon:light-bulb";
import { Glyph } from "../../shell";
import type { Table } from "../types";
import { MODES, puzzleName } from "../words/labels";
import "./top-bar.css";
import { Week } from "./Week";

export type Tool = "hint" | "rewind" | "rules";

interface Props {
  table: Table;
  /** The day that is playing out, if one is. */
  playing: number | null;
  onOpen(tool: Tool): void;
}

export function TopBar({ table: { state, seat, live }, playing, onOpen }: Props) {
  const inPlay = state.status === "playing";
  const seated = live && seat !== null && inPlay;
  const hintsSpent = state.hint !== null && (state.hint.level === 3 || !state.hint.answer.winnable);
  return (
    <div class="sp-top">
      <Week today={playing ?? (inPlay ? state.day : null)} hauls={state.daily_hauls} />
      <p class="sp-labels">
        {puzzleName(state)}
        {state.seats.length > 1 && ` · ${MODES.find(({ value }) => value === state.mode)?.label}`}
        {state.result.rewinds > 0 && ` · Attempt ${state.result.rewinds + 1}`}
      </p>
      {seated && (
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
            aria-disabled={state.line.length === 0}
            onClick={() => state.line.length > 0 && onOpen("rewind")}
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
  );
}
