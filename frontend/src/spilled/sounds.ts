import { inSequence, type Cue, type Sound, type Step } from "../sdk";
import { beatsOf } from "./hands/beats";
import { framesOf, type Frame } from "./scene/frames";
import { factsOf, findFact, type AnyState, type HandsState } from "./types";

export function sounds(step: Step<AnyState>): Cue[] {
  const { before, event } = step;
  if (!before || event.action.type === "close") return [];
  const moments: { frame?: Frame; milliseconds: number }[] =
    before.rules === "spilled/2"
      ? beatsOf(step as Step<HandsState>)
      : framesOf(before, factsOf(event)).map((frame) => ({ frame, milliseconds: frame.milliseconds }));
  if (moments.length === 0) return [{ sound: "tick", at: 0 }];
  return inSequence(
    moments.map(({ frame, milliseconds }, index) => ({
      sound: index ? soundOf(frame) : "move",
      milliseconds,
    })),
  );
}

function soundOf(frame: Frame | undefined): Sound | null {
  if (frame?.phase === "clear") return "cheer";
  return frame && findFact(frame.facts, "gathered") ? "gain" : null;
}
