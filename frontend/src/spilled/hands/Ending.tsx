import leaves from "icon:fallen-leaf";
import snail from "icon:snail";
import medal from "icon:sports-medal";
import trophy from "icon:trophy";
import { useEffect, useRef, useState } from "preact/hooks";
import { CopyButton, forkRoom, Glyph, Refusal, replayPath, useReducedMotion, useTask } from "../../shell";
import { Confetti } from "../ending/Confetti";
import "../ending/ending.css";
import { NextGameDialog } from "../ending/NextGameDialog";
import { weekInSquares } from "../ending/share";
import type { HandsTable } from "../types";
import { handsName } from "../words/labels";
import { counted, total } from "../words/names";
import "./ending.css";
import { PostMortem } from "./PostMortem";
import { Reveal } from "./Reveal";

export function Ending({ table }: { table: HandsTable }) {
  const { state, seat, live, room, playAgain, playAgainWith } = table;
  const [choosing, setChoosing] = useState(false);
  const fork = useTask();
  const won = state.status === "won";
  const watched = table.steps.length > 0;
  const panel = useBroughtIntoView(live && watched);
  const { icon, title, detail } = verdict(table);
  return (
    <>
      <div ref={panel} class="sp-ending panel" data-won={won || undefined}>
        {won && watched && <Confetti />}
        <div class="sp-verdict">
          <img src={icon} alt="" />
          <div>
            <h2 tabIndex={-1} data-home>
              {title}
            </h2>
            <p>{detail}</p>
          </div>
          {live && room && (
            <div class="row">
              {playAgain && (
                <button type="button" class="button primary" onClick={playAgain}>
                  Play again
                </button>
              )}
              {playAgainWith && (
                <button type="button" class="button" onClick={() => setChoosing(true)}>
                  Change the game…
                </button>
              )}
              <button
                type="button"
                class="button small"
                aria-disabled={fork.busy}
                onClick={() => fork.run(() => forkRoom(room, 0))}
              >
                <Glyph name="rewind" /> Try this deal again
              </button>
              {seat !== null && state.status !== "closed" && (
                <CopyButton class="button small" text={shareText(table, room)}>
                  Copy result
                </CopyButton>
              )}
              <Refusal>{fork.error}</Refusal>
            </div>
          )}
          {playAgain && (
            <p class="sp-ending-key">
              Play again deals new hands to this table. Trying the same deal is practice, at a new one.
            </p>
          )}
          {room && state.status === "lost" && <a href="#post-mortem">A mistake, or bad luck?</a>}
        </div>
        <Reveal table={table} turning={watched} />
      </div>
      {choosing && playAgainWith && (
        <NextGameDialog state={state} start={playAgainWith} onClose={() => setChoosing(false)} />
      )}
      {room && state.line.length > 0 && <PostMortem table={table} room={room} />}
    </>
  );
}

/** On a phone the cards would turn over below the foot of the screen. */
function useBroughtIntoView(wanted: boolean) {
  const element = useRef<HTMLDivElement>(null);
  const behavior = useReducedMotion() ? "instant" : "smooth";
  useEffect(() => {
    if (wanted) element.current?.scrollIntoView({ block: "nearest", behavior });
  }, []);
  return element;
}

const isPractice = ({ state, standing }: HandsTable) => state.result.forked || standing?.practice === true;

function verdict(table: HandsTable) {
  const { status, day, areas } = table.state;
  if (status === "closed") {
    return { icon: leaves, title: "Ended early", detail: `The host ended this game on day ${day}.` };
  }
  if (status === "lost") {
    const left = total(areas.map((area) => area.mushrooms));
    const detail = `The week is over, with ${counted(left, "mushroom")} still out there.`;
    return { icon: snail, title: left <= 3 ? "So close!" : "Out of time", detail };
  }
  return isPractice(table)
    ? { icon: medal, title: "Every mushroom is back!", detail: `Won on day ${day}, as practice.` }
    : { icon: trophy, title: "What a team!", detail: `Every mushroom is back, on day ${day}.` };
}

function shareText(table: HandsTable, room: string): string {
  const { state } = table;
  const left = total(state.areas.map((area) => area.mushrooms));
  const result = left === 0 ? `Won on day ${state.day}` : `${counted(left, "mushroom")} short`;
  return [
    `Spilled Mushrooms: ${handsName(state.hands.length, state.difficulty)}`,
    `${weekInSquares(state)} ${result}${isPractice(table) ? ", as practice" : ""}`,
    location.origin + replayPath(room),
  ].join("\n");
}
