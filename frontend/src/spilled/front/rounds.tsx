import hands from "icon:flower-playing-cards";
import basket from "icon:basket";
import { capitalised, Choice, useApi, type Wire } from "../../sdk";
import type { RoundKind, RoundOptionsProps } from "../../shell/game";
import { DIFFICULTIES, HANDS_LEVELS, MODES } from "../words/labels";

const caption: RoundKind["caption"] = ({ authored, difficulty }) =>
  capitalised(String(authored ?? difficulty ?? ""));

export const rounds: RoundKind[] = [
  {
    title: "Spilled Mushrooms",
    blurb: "A seven-move puzzle. The best one to begin with.",
    icon: basket,
    tables: { least: 1, usual: 1, most: 8 },
    options: { mode: "vote", difficulty: "easy" },
    covers: ({ mode }) => mode !== "hands",
    caption,
    Options: PuzzleOptions,
  },
  {
    title: "Hands",
    blurb: "The puzzle, with cards that your team cannot see.",
    icon: hands,
    tables: { least: 2, usual: 3, most: 4 },
    options: { mode: "hands", difficulty: "easy" },
    covers: ({ mode }) => mode === "hands",
    caption,
    Options: ({ options, onChange }) => (
      <Choice<string>
        label="Difficulty"
        options={HANDS_LEVELS}
        value={String(options.difficulty)}
        onChange={(difficulty) => onChange({ ...options, difficulty })}
      />
    ),
  },
];

function PuzzleOptions({ options, tableSize, onChange }: RoundOptionsProps) {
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
      {tableSize > 1 && (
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
