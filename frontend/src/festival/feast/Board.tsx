import { useRef, useState } from "preact/hooks";
import { tamed, useBeats, useFocusKeeper, useReducedMotion } from "../../sdk";
import "../styles/art.css";
import { EndFeast } from "./dialogs/EndFeast";
import { Clues } from "./panels/Clues";
import { Ending } from "./panels/Ending";
import { Prompt } from "./panels/Prompt";
import { Telling } from "./panels/Telling";
import { TopBar } from "./panels/TopBar";
import { Tour, useTour } from "./panels/Tour";
import { Waiting } from "./panels/Waiting";
import { latestRound } from "./scene/beats";
import { Flights } from "./scene/Flights";
import { Guests } from "./scene/Guests";
import type { Scene } from "./scene/Target";
import { Team } from "./scene/Team";
import { Waves } from "./scene/Waves";
import { Wood } from "./scene/Wood";
import "./styles/board.css";
import "./styles/wood.css";
import "./styles/table.css";
import "./styles/team.css";
import "./styles/panels.css";
import "./styles/ending.css";
import { ownPlace, targetOf, type Action, type Choice, type FeastProps } from "./types";
import { whyNot } from "./words/prompts";

const TOO_LATE = "That round had just been played, so your choice was not used. Choose for this one.";

export function Board(table: FeastProps) {
  const { state, seat } = table;
  const own = ownPlace(table);
  const frame = useRef<HTMLElement>(null);
  const [refused, setRefused] = useState<{ text: string; round: number } | null>(null);
  const { beat, skip } = useBeats(latestRound(table));
  const still = useReducedMotion();
  const lesson = useTour(table);
  useFocusKeeper(frame);

  // A choice for a round that has since been played is about to be refused.
  const sent = (table.pending as Action[]).findLast((action) => action.type === "choose");
  const asked = sent?.round === state.round ? targetOf(sent) : null;

  async function send(action: Action) {
    setRefused(null);
    const outcome = await table.act(action);
    if (outcome.ok) return;
    if (outcome.code !== "stale") setRefused({ text: tamed(outcome.detail), round: state.round });
    else if (action.type === "choose") setRefused({ text: TOO_LATE, round: state.round + 1 });
  }

  function choose(choice: Choice) {
    // The scene is behind the game while a round is played out, so a press only brings it up to date.
    if (beat) return skip();
    lesson?.end();
    if (targetOf(choice) === asked) return;
    const action = state.choices.find((offered) => targetOf(offered) === targetOf(choice));
    if (action) void send(action);
    else setRefused({ text: whyNot(state, own!, choice), round: state.round });
  }

  function onKeyDown({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent) {
    if (repeat || ctrlKey || metaKey || altKey || (target as Element).closest("dialog")) return;
    if (key === "Escape") skip();
    frame
      .current!.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`)
      ?.click();
  }

  const shown = beat?.state ?? state;
  const phase = shown.ending ? "ending" : shown.begun ? "playing" : "waiting";
  const scene: Scene = {
    ...table,
    state: shown,
    choose: own && phase === "playing" ? choose : null,
    asked: beat ? null : asked,
    advised: state.advice && !beat && !lesson ? targetOf(state.advice.choice) : null,
  };
  const refusal = refused?.round === state.round ? refused.text : null;

  return (
    <>
      <section
        ref={frame}
        class="feast"
        aria-label="The feast"
        data-phase={phase}
        data-live={table.live}
        data-lit={lesson?.about}
        data-telling={!!beat}
        onKeyDown={onKeyDown}
      >
        <TopBar table={table} shown={shown} />
        {phase === "waiting" && <Waiting table={table} />}
        {shown.ending && <Ending scene={scene} ending={shown.ending} />}
        {phase === "playing" && (
          <>
            <Wood scene={scene} />
            <Guests
              scene={scene}
              guests={beat?.seated ?? state.guests.filter(({ status }) => status === "waiting")}
            />
            <Waves state={shown} />
            <Team table={scene} />
            <div class="feast-desk">
              <Clues table={table} send={send} />
              {lesson ? (
                <Tour lesson={lesson} />
              ) : (
                <Prompt table={table} scene={scene} refusal={refusal} send={send} />
              )}
              {beat && <Telling table={table} beat={beat} skip={skip} />}
            </div>
            {beat && !still && <Flights beat={beat} />}
          </>
        )}
      </section>
      {seat !== null && seat === state.host && !state.ending && !table.gathered && (
        <EndFeast end={() => send({ type: "close" })} />
      )}
    </>
  );
}
