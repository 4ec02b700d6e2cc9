import { useEffect } from "preact/hooks";
import { accepted, announce, tamed, useTask } from "../../../sdk";
import { PinChoice } from "../dialogs/Pin";
import { Target, type Scene } from "../scene/Target";
import { ownPlace, type Action, type FeastProps } from "../types";
import { useTakeOver } from "../useTakeOver";
import { lately, prompt } from "../words/prompts";

interface Props {
  table: FeastProps;
  scene: Scene;
  refusal: string | null;
  send(action: Action): void;
}

/** What to do now, and the moves that have no place in the scene. */
export function Prompt({ table, scene, refusal, send }: Props) {
  const { state, addBot } = table;
  const { round, advice } = state;
  const own = ownPlace(table);
  const adding = useTask();
  const takeOver = useTakeOver(table);
  const problem = refusal ?? adding.error;
  const guide = own && advice && tamed(advice.text);
  useEffect(() => void (guide && announce(`Guide: ${guide}`)), [guide]);

  return (
    <div class="feast-prompt">
      <div class="feast-words">
        <p role="alert">{problem}</p>
        {!problem && own && !own.chosen && <p class="feast-lately">{lately(table)}</p>}
        {!problem && (
          <p data-guide={!!guide}>
            {guide || prompt(table)}
            {takeOver.words}
          </p>
        )}
      </div>
      <div class="feast-moves">
        {own?.away && !own.chosen && <Move onClick={() => send({ type: "resume" })}>I’m back</Move>}
        {takeOver.allowed && <Move onClick={() => send({ type: "call_time", round })}>Play on</Move>}
        {addBot && state.places.some(({ seat }) => seat === null) && (
          <Move onClick={() => adding.run(() => accepted(addBot()))}>Add a bot</Move>
        )}
        {own?.choice && !own.pinned && state.pins > 0 && (
          <PinChoice state={state} choice={own.choice} send={send} />
        )}
        {own && (
          <Target
            scene={scene}
            choice={{ kind: "rest" }}
            class="button small feast-rest"
            verb=""
            label="Rest"
            hotkey="r"
          >
            Rest
          </Target>
        )}
      </div>
    </div>
  );
}

function Move({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <button type="button" class="button moss small" onClick={onClick}>
      {children}
    </button>
  );
}
