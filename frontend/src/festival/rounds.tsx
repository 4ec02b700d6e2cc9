import mushroom from "icon:mushroom";
import pot from "icon:pot-of-food";
import { capitalised, Choice, useApi, type Wire } from "../sdk";
import type { RoundKind, RoundOptionsProps } from "../shell/game";
import { CLOCKS, useLevels } from "./feast/front/Settings";

export const rounds: RoundKind[] = [
  {
    title: "Feast",
    blurb: "All choose at once, and each knows a secret.",
    icon: pot,
    tables: { least: 1, usual: 3, most: 6 },
    options: { preset: "feast", difficulty: "easy", clock: null },
    covers: ({ preset }) => preset === "feast",
    caption: ({ difficulty }) => capitalised(String(difficulty ?? "")),
    Options: FeastOptions,
  },
  {
    title: "Festival sandbox",
    blurb: "No turns and no secrets: forage and feed.",
    icon: mushroom,
    tables: { least: 1, usual: 3, most: 8 },
    options: { preset: "challenge" },
    covers: ({ preset }) => preset !== "feast",
    caption: ({ preset }) => capitalised(String(preset ?? "")),
    Options: SandboxOptions,
  },
];

const choicesOf = (offers: { key: string; title: string; blurb: string }[]) =>
  offers.map(({ key, title, blurb }) => ({ value: key, label: title, hint: blurb }));

function FeastOptions({ options, onChange }: RoundOptionsProps) {
  return (
    <>
      <Choice<string>
        label="Level"
        options={choicesOf(useLevels())}
        value={String(options.difficulty)}
        onChange={(difficulty) => onChange({ ...options, difficulty })}
      />
      <Choice
        label="Time for each choice"
        options={CLOCKS}
        value={Number(options.clock)}
        onChange={(clock) => onChange({ ...options, clock: clock || null })}
      />
    </>
  );
}

function SandboxOptions({ options, onChange }: RoundOptionsProps) {
  const presets = useApi<Wire["FestivalPresetOffers"]>("festival/presets").data?.results ?? [];
  return (
    <Choice<string>
      label="Kind of festival"
      options={choicesOf(presets)}
      value={String(options.preset)}
      onChange={(preset) => onChange({ preset })}
    />
  );
}
