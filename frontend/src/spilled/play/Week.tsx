import { MushroomIcon } from "../art/symbols";
import { WEEK } from "../types";

interface Props {
  today: number | null;
  /** Mushrooms gathered on each day that has been played. */
  hauls: number[];
}

export function Week({ today, hauls }: Props) {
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
              day
            ) : (
              <>
                <span class="sr-only">{day}, gathered </span>
                <MushroomIcon />+{haul}
              </>
            )}
          </li>
        );
      })}
    </ol>
  );
}
