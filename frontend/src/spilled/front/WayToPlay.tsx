import { Choice } from "../../shell";
import type { Difficulty, Mode } from "../types";
import { DIFFICULTIES, HANDS, HANDS_LEVELS, MODES } from "../words/labels";

export interface Way {
  mode: Mode | "hands";
  difficulty: Difficulty;
}

/** The mode of a game among friends, and a difficulty that the mode has. */
export function WayToPlay({ way, onChange }: { way: Way; onChange(way: Way): void }) {
  const levelsOf = (mode: Way["mode"]) => (mode === "hands" ? HANDS_LEVELS : DIFFICULTIES);

  function switchTo(mode: Way["mode"]) {
    const levels = levelsOf(mode).map(({ value }) => value);
    onChange({ mode, difficulty: levels.includes(way.difficulty) ? way.difficulty : levels.at(-1)! });
  }

  return (
    <>
      <Choice label="With friends" options={[HANDS, ...MODES]} value={way.mode} onChange={switchTo} />
      <Choice
        label="Difficulty"
        options={levelsOf(way.mode)}
        value={way.difficulty}
        onChange={(difficulty) => onChange({ ...way, difficulty })}
      />
    </>
  );
}
