import { useRef, useState } from "preact/hooks";
import { focusHome, useBeats, useFocusKeeper } from "../../sdk";
import { Ending } from "../ending/Ending";
import { daySequence } from "../scene/frames";
import { wholeDay } from "../scene/scene";
import { Stage } from "../scene/Stage";
import { useGlide } from "../scene/useGlide";
import { factsOf, HAND, type PuzzleProps } from "../types";
import { AreaButton } from "./AreaButton";
import "./board.css";
import { Coach, useLesson } from "./Coach";
import { guide } from "./guidance";
import { Hand, Queue } from "./Hand";
import { HintDialog, HintNote } from "./Hints";
import { Prompt } from "./Prompt";
import { RewindDialog } from "./RewindDialog";
import { CardDialog, RulesDialog } from "./RulesDialog";
import { TopBar, type Tool } from "./TopBar";
import { Troubles } from "./Troubles";
import { useActions } from "./useActions";
import { cancels, focusAfterCard } from "./keyboard";
import { usePlan } from "./usePlan";
import { useReturnToBoard } from "./useReturnToBoard";
import { useSecondsLeft } from "./useSecondsLeft";
import { Voices, voicesOf } from "./Voices";

export function Board(table: PuzzleProps) {
  const { state } = table;
  const root = useRef<HTMLDivElement>(null);
  const [dialog, setDialog] = useState<Tool | { kind: string } | null>(null);
  const actions = useActions(table);
  const plan = usePlan(table);
  const lesson = useLesson(table, plan);
  const secondsLeft = useSecondsLeft(table);
  const { beat: frame, skip } = useBeats(latestDay(table));
  useGlide(root, frame ?? state.turn);
  useFocusKeeper(root);
  useReturnToBoard(root, table);

  const guidance = guide(table, plan, secondsLeft === 0);
  const scene = frame?.scene ?? (plan.preview ? wholeDay(state, plan.preview.facts) : state);
  const voices = frame ? [] : voicesOf(state);
  const advised = frame ? [] : (lesson?.move ?? [state.hint?.answer.critter, state.hint?.answer.area]);
  // Whoever picks the critter does not choose its area.
  const chips = guidance.mine && !frame && state.awaiting?.task !== "pick";
  const inspect = (kind: string) => setDialog({ kind });
  const close = () => setDialog(null);

  async function confirm() {
    if (!guidance.offer) return;
    if (await actions.send(guidance.offer.action)) plan.clear();
    if (root.current?.contains(document.activeElement)) focusHome(root.current);
  }

  function pressCard(slot: number, byKeyboard: boolean) {
    if (frame) return skip();
    if (plan.mustWait || (state.pick !== null && state.pick !== slot)) return focusHome(root.current);
    actions.dismiss();
    plan.choose({ slot: plan.slot === slot && !byKeyboard ? null : slot });
    if (byKeyboard)
      requestAnimationFrame(() =>
        focusAfterCard(root.current, guidance.mine && state.awaiting?.task === "pick"),
      );
  }

  function pressArea(area: number, slot: number | null) {
    if (frame) return skip();
    if (!plan.isOpen(area)) return;
    actions.dismiss();
    if (slot !== null) plan.choose({ slot, area });
    else if (plan.area === area && guidance.offer?.action.type === "play") void confirm();
    else plan.choose({ area: plan.area === area ? null : area });
  }

  function cancel(press: KeyboardEvent) {
    if (!cancels(press)) return;
    skip();
    plan.clear();
    focusHome(root.current);
  }

  return (
    <div
      ref={root}
      class="sp-frame sp-board"
      data-status={state.status}
      data-turn={state.turn}
      data-replay={!table.live || undefined}
      onKeyDown={cancel}
    >
      <TopBar table={table} playing={frame ? scene.day : null} onOpen={setDialog} />
      {lesson && <Coach table={table} plan={plan} actions={actions} lesson={lesson} />}
      <Stage
        game={state}
        scene={scene}
        ahead={frame ? state : plan.preview?.board}
        phase={frame?.phase}
        onInspect={inspect}
        overlay={(index) => (
          <>
            {plan.enabled && (
              <AreaButton
                state={state}
                index={index}
                plan={plan}
                offer={guidance.offer}
                recommended={advised[1] === index && plan.slot !== null}
                hand={chips ? state.queue.slice(0, HAND) : undefined}
                onPress={(slot) => pressArea(index, slot)}
              />
            )}
            <Voices table={table} voices={voices.filter((voice) => voice.area === index)} on="area" />
          </>
        )}
      />
      <Troubles refusal={dialog ? null : actions.refusal} retryPreviews={frame ? null : plan.retryPreviews} />
      {!frame && <HintNote table={table} actions={actions} />}
      {state.status !== "playing" && !frame ? (
        <Ending table={table} actions={actions} onRewind={() => setDialog("rewind")} />
      ) : (
        <div class="sp-table">
          <Hand
            cards={state.cards}
            critters={scene.queue.slice(0, HAND)}
            played={frame?.scene.played}
            plan={plan}
            picked={state.pick}
            recommended={advised[0]}
            onPress={pressCard}
            marks={(slot) => (
              <Voices table={table} voices={voices.filter((voice) => voice.critter === slot)} on="card" />
            )}
          />
          <Prompt
            table={table}
            plan={plan}
            guidance={guidance}
            actions={actions}
            secondsLeft={secondsLeft}
            frame={frame}
            onSkip={skip}
            onConfirm={confirm}
          />
          <Queue table={table} scene={scene} onInspect={inspect} />
        </div>
      )}
      {dialog === "hint" && <HintDialog table={table} actions={actions} onClose={close} />}
      {dialog === "rewind" && <RewindDialog table={table} actions={actions} onClose={close} />}
      {dialog === "rules" && <RulesDialog state={state} onClose={close} />}
      {typeof dialog === "object" && dialog && (
        <CardDialog state={state} kind={dialog.kind} onClose={close} />
      )}
    </div>
  );
}

/** The last step that changed the board. A rewind has no day's facts, so it is drawn at once. */
function latestDay({ steps }: PuzzleProps) {
  const step = steps.findLast(({ before, after }) => before?.turn !== after.turn);
  return step?.before ? [daySequence(step.event.hash, step.before, factsOf(step.event))] : [];
}
