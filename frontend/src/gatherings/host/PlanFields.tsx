import type { ComponentChildren } from "preact";
import type { Offer } from "../../shell/options/offers";
import { counted } from "../../sdk/lib/words";
import { Choice } from "../../sdk/ui/Choice";
import { OfferChoice } from "../../shell/options/OfferChoice";
import { OptionsForm } from "../../shell/options/OptionsForm";
import { OneOf } from "../../shell/ui/OneOf";
import type { Gathering, Plan } from "../types";
import { offerFor, planOf } from "./draft";
import "./host.css";

const LIMITS = [0, 3, 5, 10, 15].map((minutes) => ({
  value: minutes * 60,
  label: minutes ? `${minutes} min` : "None",
}));

const SEATINGS = [
  { value: "shuffled", label: "Shuffle" },
  { value: "kept", label: "Keep the teams" },
] as const;

const ABSENCES = [
  { value: "sit out", label: "Sit them out", hint: "They get a table as soon as they are back." },
  { value: "seat", label: "Seat them anyway", hint: "Their tables may have to wait for them." },
];

interface Props {
  offers: Offer[];
  plan: Plan;
  gathering: Gathering;
  onChange(plan: Plan): void;
  /** Beside the choice of seating. */
  children?: ComponentChildren;
}

export function PlanFields({ offers, plan, gathering, onChange, children }: Props) {
  const away = gathering.members.filter(({ plays, here }) => plays && !here).length;
  // The server seats everybody if nobody is here.
  const someAway = away > 0 && away < gathering.players;
  const players = gathering.players - (someAway && !plan.seat_absent ? away : 0);
  const chosen = offerFor(offers, plan)!;
  const { least, most } = chosen.variant.players;
  const sizes = Array.from({ length: most - least + 1 }, (_, index) => least + index).map((size) => ({
    value: size,
    label: size === 1 ? "Solo" : String(size),
    hint: seatingHint(players, size),
  }));
  const change = (part: Partial<Plan>) => onChange({ ...plan, ...part });

  return (
    <>
      <OfferChoice offers={offers} chosen={chosen} onChange={(offer) => onChange(planOf(offer, plan))} />
      <div class="ga-fields">
        <OneOf
          label="Players at a table"
          options={sizes}
          value={plan.table_size}
          onChange={(table_size) => change({ table_size })}
        />
        <Choice
          label="Time limit"
          options={LIMITS}
          value={plan.seconds ?? 0}
          onChange={(seconds) => change({ seconds: seconds || null })}
        />
        <OptionsForm
          offer={chosen}
          options={plan.options}
          players={plan.table_size}
          onChange={(options) => change({ options })}
        />
        {plan.table_size > 1 && (
          <div class="ga-seating-choice">
            <Choice
              label="Seating"
              options={SEATINGS}
              value={plan.seating}
              onChange={(seating) => change({ seating })}
            />
            {children}
          </div>
        )}
        {(someAway || plan.seat_absent) && (
          <Choice
            label={someAway ? `${counted(away, "player")} away` : "Players who are away"}
            options={ABSENCES}
            value={plan.seat_absent ? "seat" : "sit out"}
            onChange={(choice) => change({ seat_absent: choice === "seat" })}
          />
        )}
      </div>
    </>
  );
}

function seatingHint(players: number, size: number): string {
  if (size === 1) return "Everyone plays the same deal alone.";
  if (players === 0) return "Each table plays its own game, with the same deal.";
  const gaps = players % size === 0 ? "" : " Bots fill the gaps, if the game has any.";
  return `${counted(Math.ceil(players / size), "table")} for ${counted(players, "player")}.${gaps}`;
}
