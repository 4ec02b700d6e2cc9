import { useRef, useState } from "preact/hooks";
import { focusHome, useBeats, useFocusKeeper } from "../../sdk";
import { AreaButton } from "../play/AreaButton";
import "../play/board.css";
import { OfferButton, ReturnButton } from "../play/buttons";
import { PromptPanel } from "../play/PromptPanel";
import { CardDialog } from "../play/RulesDialog";
import { Troubles } from "../play/Troubles";
import { useActions } from "../play/useActions";
import { isAway, useReturn } from "../play/useAttendance";
import { cancels, focusAfterCard } from "../play/keyboard";
import { usePlan, type Plan } from "../play/usePlan";
import { withNewcomer, type Frame } from "../scene/frames";
import { wholeDay } from "../scene/scene";
import { Stage } from "../scene/Stage";
import { useGlide } from "../scene/useGlide";
import type { Critter, HandsState, HandsProps } from "../types";
import { Absences } from "./Absences";
import { sequencesOf, type Beat } from "./beats";
import "./board.css";
import { Briefing } from "./Briefing";
import { Ending } from "./Ending";
import { guide } from "./guidance";
import { holderName, isGathering, ownCards, ownHand, todaysHand } from "./holders";
import { OwnHand } from "./OwnHand";
import { PlaceDialog, Places } from "./Places";
import { PackDialog, RulesDialog } from "./RulesDialog";
import { ShowDialog, Spotlight } from "./Showing";
import { TopBar, type Tool } from "./TopBar";
import { WaitingTable } from "./WaitingTable";

/** Moves are made on `table`, which is live. `drawn` lags behind it while steps are being animated. */
export function Board(table: HandsProps) {
  const { state } = table;
  const root = useRef<HTMLDivElement>(null);
  const [dialog, setDialog] = useState<Tool | { kind: string } | { place: number } | null>(null);
  const actions = useActions(table);
  // A card may be chosen during the others' days, and stays chosen until one is played.
  const plan = usePlan(table, ownCards(state).length);
  const { beat, skip } = useBeats(sequencesOf(table));
  const frame = beat && frameOf(beat, state);
  const drawn = frame && beat ? { ...table, state: beat.state } : table;
  useGlide(root, frame ? beat : state.turn);
  useFocusKeeper(root);
  useReturn(table);

  const guidance = guide(table, plan);
  const foreseen = plan.preview?.facts;
  const scene =
    frame?.scene ?? (foreseen ? wholeDay(withNewcomer(state.cards, state, foreseen), foreseen) : state);
  const canShow = plan.enabled && !isGathering(state) ? (ownHand(state)?.can_show ?? null) : null;
  const close = () => setDialog(null);

  async function confirm() {
    if (!guidance.offer) return;
    await actions.send(guidance.offer.action);
    if (root.current?.contains(document.activeElement)) focusHome(root.current);
  }

  function pressCard({ id }: Critter, byKeyboard: boolean) {
    const slot = ownCards(state).findIndex((critter) => critter.id === id);
    if (slot < 0) return skip();
    if (plan.mustWait) return focusHome(root.current);
    actions.dismiss();
    plan.choose({ slot: plan.slot === slot && !byKeyboard ? null : slot });
    if (byKeyboard) requestAnimationFrame(() => focusAfterCard(root.current, false));
  }

  // A press during an animation skips it and previews the move, but never confirms one.
  function pressArea(area: number) {
    skip();
    if (!plan.isOpen(area)) return;
    actions.dismiss();
    if (frame || plan.area !== area) plan.choose({ area });
    else if (guidance.offer) void confirm();
    else plan.choose({ area: null });
  }

  function cancel(press: KeyboardEvent) {
    if (!cancels(press)) return;
    skip();
    if (!frame) plan.clear();
    focusHome(root.current);
  }

  const stage = (
    <Stage
      game={state}
      scene={scene}
      ahead={frame && beat ? beat.after : plan.preview?.board}
      phase={frame?.phase}
      onInspect={(kind) => setDialog({ kind })}
      overlay={(index) =>
        guidance.mine && (
          <AreaButton
            state={state}
            index={index}
            plan={frame ? unmade(plan) : plan}
            offer={guidance.offer}
            recommended={false}
            onPress={() => pressArea(index)}
          />
        )
      }
    />
  );

  return (
    <div
      ref={root}
      class="sp-frame sp-board sp-hands"
      data-status={drawn.state.status}
      data-turn={drawn.state.turn}
      data-mine={(guidance.mine && !frame) || undefined}
      data-replay={!table.live || undefined}
      onKeyDown={cancel}
    >
      <TopBar table={drawn} canShow={canShow} onOpen={setDialog} />
      <Briefing key={table.seat} table={table} />
      {isGathering(state) ? <WaitingTable table={table} /> : stage}
      <Troubles refusal={dialog ? null : actions.refusal} retryPreviews={frame ? null : plan.retryPreviews} />
      {drawn.state.status !== "playing" && <Ending table={table} />}
      {drawn.state.awaiting && (
        <div class="sp-table">
          <Places table={drawn} played={frame?.scene.played} onOpen={(place) => setDialog({ place })} />
          {state.place !== null && (
            <OwnHand
              state={drawn.state}
              played={frame?.scene.played}
              plan={plan}
              chosen={ownCards(state)[plan.slot ?? -1]}
              holder={table.live ? null : holderName(table, state.hands[state.place]!)}
              onPress={pressCard}
            />
          )}
          <PromptPanel
            state={state}
            plan={plan}
            guidance={guidance}
            frame={frame}
            heading={heading(drawn)}
            onSkip={skip}
          >
            <OfferButton offer={guidance.offer} plan={plan} busy={actions.busy} onConfirm={confirm} />
            {plan.enabled && isAway(table) && <ReturnButton />}
            {plan.enabled && <Absences table={table} actions={actions} />}
          </PromptPanel>
        </div>
      )}
      {beat?.shown && <Spotlight key={beat.shown.critter.id} table={drawn} shown={beat.shown} />}
      {dialog === "show" && canShow && <ShowDialog state={state} actions={actions} onClose={close} />}
      {dialog === "pack" && <PackDialog state={state} onClose={close} />}
      {dialog === "rules" && <RulesDialog onClose={close} />}
      {dialog instanceof Object &&
        ("kind" in dialog ? (
          <CardDialog state={state} kind={dialog.kind} onClose={close} />
        ) : (
          <PlaceDialog table={drawn} place={dialog.place} onClose={close} />
        ))}
    </div>
  );
}

/** Null if the beat shows the live position, so that showing a card does not interrupt a move. */
function frameOf({ frame, state, milliseconds }: Beat, now: HandsState): Frame | null {
  if (frame) return frame;
  const current = state.turn === now.turn && state.status === now.status;
  return current ? null : { phase: "arrive", facts: [], scene: state, milliseconds };
}

const unmade = (plan: Plan): Plan => ({ ...plan, slot: null, area: null, outcomeAt: () => null });

function heading(table: HandsProps): string {
  return `Day ${table.state.day}: ${holderName(table, todaysHand(table.state))}`;
}
