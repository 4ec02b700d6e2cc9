import type { ComponentChildren } from "preact";
import { MushroomIcon } from "../art/symbols";
import { WEEK } from "../types";

interface Props {
  today: number | null;
  /** Mushrooms gathered on each day that has been played. */
  hauls: number[];
  /** Says whose a day is, for today and those to come. */
  owner?(day: number): ComponentChildren;
}

export function Week({ today, hauls, owner }: Props) {
  return (
    <ol class="sp-week" aria-label="The week">
      {WEEK.map((day) => {
        const haul = day === today ? undefined : hauls[day - 1];
        return (
          <li
            key={day}
            aria-current={day === today ? "step" : undefined}
            data-past={haul !== undefined || undefined}
          >
            <span class={day === today ? undefined : "sr-only"}>Day </span>
            {haul === undefined ? (
              <>
                {day}
                {owner?.(day)}
              </>
            ) : (
              <>
                <span class="sr-only">{day}, gathered </span>
                <MushroomIcon />
                <span>+{haul}</span>
              </>
            )}
          </li>
        );
      })}
    </ol>
  );
}
