import { inSequence, type Cue, type Sound, type Step } from "../sdk";
import type { Frame } from "./scene/frames";
import { findFact } from "./types";

/** The cues of a step that is shown as these moments. */
export function soundsOf({ before, event }: Step, moments: { frame?: Frame; milliseconds: number }[]): Cue[] {
  if (!before || event.action.type === "close") return [];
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
