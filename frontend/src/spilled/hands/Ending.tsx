import leaves from "icon:fallen-leaf";
import medal from "icon:sports-medal";
import trophy from "icon:trophy";
import { useEffect, useRef } from "preact/hooks";
import {
  CopyButton,
  counted,
  forkRoom,
  Glyph,
  Refusal,
  replayPath,
  shareUrl,
  TaskButton,
  useReducedMotion,
  useTask,
} from "../../sdk";
import { Friends, LessonEnding } from "../ending/lazy";
import { EndingPanel, loss, type Verdict } from "../ending/EndingPanel";
import { weekInSquares } from "../ending/share";
import type { HandsProps } from "../types";
import { handsName } from "../words/labels";
import { mushroomsOn } from "../words/names";
import "./ending.css";
import { PostMortem } from "./PostMortem";
import { Reveal } from "./Reveal";

export function Ending({ table }: { table: HandsProps }) {
  const { state, seat, live, room, playAgain } = table;
  const fork = useTask();
  const watched = table.steps.length > 0;
  const panel = useBroughtIntoView(live && watched);
  if (state.lesson) {
    return (
      <>
        <LessonEnding table={table} lesson={state.lesson} />
        {room && state.status === "lost" && <PostMortem table={table} room={room} />}
      </>
    );
  }
  const extras = live && room && (
    <>
      {!table.gathered && (
        <TaskButton
          class="button small"
          task={fork}
          work={() => table.playAgainFrom?.(0) ?? forkRoom(room, 0)}
        >
          <Glyph name="rewind" /> Try this deal again
        </TaskButton>
      )}
      {seat !== null && !table.gathered && state.status !== "closed" && (
        <CopyButton class="button small" text={shareText(table, room)}>
          Copy result
        </CopyButton>
      )}
      <Refusal>{fork.error}</Refusal>
    </>
  );
  return (
    <>
      <EndingPanel
        table={table}
        verdict={verdict(table)}
        aside={<Reveal table={table} turning={watched} />}
        last={extras}
        panel={panel}
      >
        {playAgain && (
          <p class="sp-ending-key">
            Play again deals new hands. Trying this deal again is practice, for the whole team.
          </p>
        )}
        {room && state.status === "lost" && <a href="#post-mortem">A mistake, or bad luck?</a>}
      </EndingPanel>
      {room && state.line.length > 0 && <PostMortem table={table} room={room} />}
      {room && live && table.standing?.result && <Friends room={room} />}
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

const isPractice = ({ state, standing }: HandsProps) => state.result.forked || standing?.practice === true;

function verdict(table: HandsProps): Verdict {
  const { status, day } = table.state;
  if (status === "closed") {
    const what = table.gathered ? "The round ended" : "The host ended this game";
    return { icon: leaves, title: "Ended early", detail: `${what} on day ${day}.` };
  }
  if (status === "lost") return loss(table.state);
  return isPractice(table)
    ? { icon: medal, title: "Every mushroom is back!", detail: `Won on day ${day}, as practice.` }
    : { icon: trophy, title: "What a team!", detail: `Won together on day ${day}.` };
}

function shareText(table: HandsProps, room: string): string {
  const { state } = table;
  const left = mushroomsOn(state);
  const result = left === 0 ? `Won on day ${state.day}` : `${counted(left, "mushroom")} short`;
  return [
    `Spilled Mushrooms: ${handsName(state.hands.length, state.difficulty)}`,
    `${weekInSquares(state)} ${result}${isPractice(table) ? ", as practice" : ""}`,
    shareUrl(replayPath(room)),
  ].join("\n");
}
