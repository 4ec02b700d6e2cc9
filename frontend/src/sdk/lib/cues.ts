import type { Cue, Sound } from "../contract";

/** The cues for moments that are shown one after another. */
export function inSequence(moments: { sound: Sound | null; milliseconds: number }[]): Cue[] {
  let elapsed = 0;
  return moments.flatMap(({ sound, milliseconds }) => {
    const at = elapsed;
    elapsed += milliseconds;
    return sound ? [{ sound, at }] : [];
  });
}
