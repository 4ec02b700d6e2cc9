import { Choice, useApi, type Wire } from "../../sdk";
import type { Difficulty, Mode } from "../types";
import { DIFFICULTIES, HANDS, HANDS_LEVELS, MODES } from "../words/labels";

export interface Way {
  mode: Mode | "hands";
  difficulty: Difficulty;
}

const levelsOf = (mode: Way["mode"]) => (mode === "hands" ? HANDS_LEVELS : DIFFICULTIES);

/** With the mode's hardest difficulty, if it lacks the one asked for. */
export function playable({ mode, difficulty }: Way): Way {
  const levels = levelsOf(mode).map(({ value }) => value);
  return { mode, difficulty: levels.includes(difficulty) ? difficulty : levels.at(-1)! };
}

/** The mode of a game among friends, and a difficulty that the mode has. */
export function WayToPlay({ way, onChange }: { way: Way; onChange(way: Way): void }) {
  const switchTo = (mode: Way["mode"]) => onChange(playable({ ...way, mode }));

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

export const DEFAULT_PACK = "classic";

interface PackProps {
  value: string;
  onChange(pack: string): void;
}

export function PackSelect({ packs, value, onChange }: PackProps & Pick<Wire["SpilledCollection"], "packs">) {
  return (
    <label class="field">
      Pack
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {packs
          .filter(({ dealable }) => dealable)
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </select>
    </label>
  );
}

/** Fetches the packs itself. Until they come it is empty, so that nothing below it moves. */
export function PackField(props: PackProps) {
  const collection = useApi<Wire["SpilledCollection"]>("spilled/cards");
  return <PackSelect packs={collection.data?.packs ?? []} {...props} />;
}
