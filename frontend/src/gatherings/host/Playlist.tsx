import type { ComponentChildren } from "preact";
import type { Offer } from "../../shell/options/offers";
import { Choice } from "../../sdk/ui/Choice";
import { Glyph } from "../../sdk/ui/Glyph";
import { NextUp } from "../parts/Clock";
import type { Gathering, Now, Plan } from "../types";
import { describePlan } from "./draft";

export interface Programme {
  rounds: Plan[];
  break_seconds: number | null;
}

const BREAKS = [
  { value: 0, label: "When I say" },
  { value: 20, label: "After 20 s" },
  { value: 60, label: "After 1 min" },
];

interface Props {
  gathering: Gathering;
  now: Now;
  offers: Offer[];
  programme: Programme;
  onChange(change: Partial<Programme>): void;
  /** The button that starts its first round. */
  children: ComponentChildren;
}

export function Playlist({
  gathering,
  now,
  offers,
  programme: { rounds, break_seconds },
  onChange,
  children,
}: Props) {
  const without = (index: number) => rounds.toSpliced(index, 1);
  return (
    <section class="panel stack" aria-labelledby="playlist-title">
      <h2 id="playlist-title">Playlist</h2>
      <ol class="ga-playlist">
        {rounds.map((plan, index) => {
          const number = gathering.round + index + 1;
          const { title, details } = describePlan(offers, plan);
          return (
            <li key={index}>
              <span class="ga-rank">{number}</span>
              <span>
                <b>{title}</b> <span class="muted">{details}</span>
              </span>
              {index > 0 && (
                <button
                  type="button"
                  class="button quiet small"
                  aria-label={`Play round ${number} sooner`}
                  onClick={() => onChange({ rounds: without(index).toSpliced(index - 1, 0, plan) })}
                >
                  Sooner
                </button>
              )}
              <button
                type="button"
                class="button quiet round small"
                aria-label={`Drop round ${number}`}
                onClick={() => onChange({ rounds: without(index) })}
              >
                <Glyph name="close" />
              </button>
            </li>
          );
        })}
      </ol>
      <div class="ga-fields">
        <Choice
          label="When a round ends, start the next"
          options={BREAKS}
          value={break_seconds ?? 0}
          onChange={(seconds) => onChange({ break_seconds: seconds || null })}
        />
      </div>
      <div class="row">
        {children}
        <NextUp place={gathering} now={now} />
      </div>
    </section>
  );
}
