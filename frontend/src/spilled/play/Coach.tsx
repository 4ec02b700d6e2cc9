// The tutorial: a few moves shown, and the rest left to the player.
import { useEffect } from "preact/hooks";
import { counted, remember, useApi, type Wire } from "../../sdk";
import { Portrait } from "../art/Portrait";
import { sameMove, type Move, type State, type PuzzleProps } from "../types";
import { areaFace, areaName, critterName } from "../words/names";
import type { Actions } from "./useActions";
import type { Plan } from "./usePlan";

const GUIDED_DAYS = 3;

export interface Lesson {
  /** How many days were played before the player strayed from the lesson, if they have. */
  followed: number;
  /** The move to make now, on a guided day. */
  move: Exclude<Move, "wait"> | null;
}

export function useLesson({ state, seat }: PuzzleProps, plan: Plan): Lesson | null {
  const teaching = state.tutorial && plan.enabled;
  const { data } = useApi<Wire["SpilledLesson"]>(teaching ? "spilled/tutorial" : null);
  const taught = teaching || (seat !== null && state.status === "won");
  useEffect(() => {
    if (taught) remember("spilled.taught", "yes");
  }, [taught]);
  if (!data) return null;

  const strayed = state.line.slice(0, GUIDED_DAYS).findIndex((move, day) => !sameMove(move, data.line[day]));
  const followed = strayed < 0 ? state.line.length : strayed;
  const next = strayed < 0 && followed < GUIDED_DAYS ? data.line[followed] : undefined;
  return { followed, move: next === undefined || next === "wait" ? null : next };
}

interface Props {
  table: PuzzleProps;
  plan: Plan;
  actions: Actions;
  lesson: Lesson;
}

export function Coach({ table: { state, seat }, plan, actions, lesson }: Props) {
  const strayed = lesson.followed < state.line.length;
  const day = lesson.followed + 1;
  return (
    <div class="sp-note alert good" data-coach>
      <Portrait art="owl" />
      <p role="status">{lesson.move ? instruction(state, plan, lesson.move) : advice(state, strayed)}</p>
      {strayed && seat !== null && state.rewinders.includes(seat) && (
        <button type="button" class="button small" onClick={() => actions.send({ type: "rewind", day })}>
          Back to the lesson
        </button>
      )}
    </div>
  );
}

function instruction(state: State, plan: Plan, [slot, area]: [number, number]): string {
  const critter = state.queue[slot]!;
  const name = critterName(state, critter);
  const place = areaName(state, area);
  const day = state.line.length;
  if (plan.slot !== slot) {
    return [
      `Oh no, the mushrooms! Each day you send one critter to gather them. Choose the ${name} card.`,
      `Critters keep gathering every day until their time runs out. Now choose ${name}.`,
      `The card that you pass over goes to the back of the queue, so look ahead. Choose ${name}.`,
    ][day]!;
  }
  if (plan.area !== area) {
    return [
      `${name} gathers ${critter.baskets} a day (its baskets) and stays ${counted(critter.time, "day")} (its time). Choose ${place}.`,
      `Areas have traits too. ${areaFace(state, area).text.join(" ")} Choose ${place}.`,
      `Each area holds only a few critters, and their traits act on each other. Choose ${place}.`,
    ][day]!;
  }
  return day === 0
    ? `This is a preview: nothing has happened yet. Press ${place} again to confirm.`
    : "The bubbles show what each critter will gather today. Confirm when you are ready.";
}

function advice(state: State, strayed: boolean): string {
  if (strayed) return "A path of your own! Carry on, or go back to where we parted.";
  return state.line.length === GUIDED_DAYS
    ? "That is the whole game. Clear all three areas by day 7. If you get stuck, ask for a hint or rewind."
    : "Try both cards in each area before you confirm. Previews are free.";
}
