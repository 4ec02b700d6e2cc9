// The options that a team's or a gathering's host is offered.
import { Choice, useApi, type OptionsForm, type Wire } from "../../sdk";
import { DIFFICULTIES, HANDS_LEVELS, MODES } from "../words/labels";

export function HandsOptions({ options, onChange }: OptionsForm) {
  return (
    <Choice<string>
      label="Difficulty"
      options={HANDS_LEVELS}
      value={String(options.difficulty)}
      onChange={(difficulty) => onChange({ ...options, difficulty })}
    />
  );
}

export function PuzzleOptions({ options, players, onChange }: OptionsForm) {
  const packs = useApi<Wire["SpilledCollection"]>("spilled/cards").data?.packs.filter(
    ({ dealable }) => dealable,
  );
  const puzzles = useApi<Wire["SpilledLibrary"]>("spilled/puzzles").data?.puzzles;
  const { mode, difficulty = "easy", pack = "classic", authored } = options as Record<string, string>;

  function chooseSource(source: string) {
    const { kind, key } = JSON.parse(source);
    onChange(kind === "pack" ? { mode, difficulty, pack: key } : { mode, authored: key });
  }
  const source = (kind: "pack" | "authored", key: string) => JSON.stringify({ kind, key });

  return (
    <>
      {!authored && (
        <Choice<string>
          label="Difficulty"
          options={DIFFICULTIES}
          value={difficulty}
          onChange={(difficulty) => onChange({ ...options, difficulty })}
        />
      )}
      {packs && puzzles && (
        <label class="field">
          Puzzle
          <select
            value={authored ? source("authored", authored) : source("pack", pack)}
            onChange={({ currentTarget }) => chooseSource(currentTarget.value)}
          >
            {packs.map(({ id, name }) => (
              <option key={id} value={source("pack", id)}>
                A fresh deal: {name}
              </option>
            ))}
            {puzzles.map(({ slug, title, difficulty }) => (
              <option key={slug} value={source("authored", slug)}>
                {title} ({difficulty})
              </option>
            ))}
          </select>
          {authored && <small>Anyone can find a ready-made puzzle on the home page, and practise it.</small>}
        </label>
      )}
      {players !== 1 && (
        <Choice<string>
          label="How a table decides"
          options={MODES}
          value={mode!}
          onChange={(mode) => onChange({ ...options, mode })}
        />
      )}
    </>
  );
}
