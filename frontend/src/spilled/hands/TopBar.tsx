import bookIcon from "icon:open-book";
import { Glyph } from "../../sdk";
import { CardBack } from "../cards/CardBack";
import "../play/top-bar.css";
import { Week } from "../play/Week";
import { Brief } from "../trail/Brief";
import type { HandsProps } from "../types";
import { handsName } from "../words/labels";
import { Holder } from "./Holder";
import { holderName, placeOn } from "./holders";

export type Tool = "show" | "pack" | "rules";

interface Props {
  table: HandsProps;
  /** Null for those who hold no hand in a game under way. */
  canShow: boolean | null;
  onOpen(tool: Tool): void;
}

export function TopBar({ table, canShow, onOpen }: Props) {
  const { state } = table;
  const playing = state.status === "playing";

  function owner(day: number) {
    const hand = state.hands[placeOn(state, day)]!;
    return (
      <span class="sp-owner" data-own={(hand.seat !== null && hand.seat === table.seat) || undefined}>
        <Holder table={table} seat={hand.seat} />
        <span class="sr-only">: {holderName(table, hand)}</span>
      </span>
    );
  }

  return (
    <>
      <div class="sp-top">
        <Week
          today={playing ? state.day : null}
          hauls={state.daily_hauls}
          owner={playing ? owner : undefined}
        />
        <p class="sp-labels">{state.lesson?.title ?? handsName(state.hands.length, state.difficulty)}</p>
        {canShow !== null && (
          <button
            type="button"
            class="button small"
            aria-disabled={!canShow}
            onClick={() => canShow && onOpen("show")}
          >
            <Glyph name="eye" />
            <span>Show</span>
          </button>
        )}
        <button type="button" class="button small" onClick={() => onOpen("pack")}>
          <CardBack />
          <span>Pack</span>
        </button>
        <button type="button" class="button small" onClick={() => onOpen("rules")}>
          <img src={bookIcon} alt="" />
          <span>Rules</span>
        </button>
      </div>
      {playing && <Brief state={state} />}
    </>
  );
}
