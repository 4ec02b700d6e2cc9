// The options that a team's or a gathering's host is offered.
import { Choice, useApi, type OptionsForm, type Wire } from "../../sdk";
import { CLOCKS, useLevels } from "../feast/front/Settings";

const choicesOf = (offers: { key: string; title: string; blurb: string }[]) =>
  offers.map(({ key, title, blurb }) => ({ value: key, label: title, hint: blurb }));

export function FeastOptions({ options, onChange }: OptionsForm) {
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

export function SandboxOptions({ options, onChange }: OptionsForm) {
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
