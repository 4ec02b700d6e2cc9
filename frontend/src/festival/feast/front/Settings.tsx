import { Choice, useApi, type Wire } from "../../../sdk";

type Level = Wire["FestivalLevelOffer"];

export interface Settings {
  seats: number;
  difficulty: string;
  clock: number | null;
}

const SEATS = [1, 2, 3, 4, 5, 6].map((seats) => ({ value: seats, label: String(seats) }));
export const CLOCKS = [0, 30, 60, 120].map((seconds) => ({
  value: seconds,
  label: seconds ? `${seconds} s` : "None",
}));

export const useLevels = (): Level[] =>
  useApi<Wire["FestivalLevelOffers"]>("festival/levels").data?.results ?? [];

interface Props {
  levels: Level[];
  settings: Settings;
  onChange(change: Partial<Settings>): void;
}

export function SettingsFields({ levels, settings: { seats, difficulty, clock }, onChange }: Props) {
  const offers = levels.map(({ key, title, blurb, best_stars: stars }) => ({
    value: key,
    label: `${title} ${"★".repeat(stars)}`.trim(),
    hint: stars ? `${blurb} Your best: ${stars} of 3 stars.` : blurb,
  }));
  return (
    <>
      <Choice label="Players" options={SEATS} value={seats} onChange={(seats) => onChange({ seats })} />
      {offers.length > 0 && (
        <Choice<string>
          label="Level"
          options={offers}
          value={difficulty}
          onChange={(difficulty) => onChange({ difficulty })}
        />
      )}
      {(seats > 1 || clock !== null) && (
        <Choice
          label="Round clock"
          options={CLOCKS}
          value={clock ?? 0}
          onChange={(clock) => onChange({ clock: clock || null })}
        />
      )}
    </>
  );
}
