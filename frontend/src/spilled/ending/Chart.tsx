import type { Review } from "../types";
import { counted } from "../../sdk";

/** Winning lines on each morning. Counts fall from thousands to one, so the scale is logarithmic. */
export function Chart({ review: { days, losing_day } }: { review: Review }) {
  const height = (lines: number) => Math.log(1 + lines);
  const tallest = Math.max(1, ...days.map((day) => height(day.winning_lines)));
  return (
    <figure class="sp-chart">
      <figcaption class="muted small">Winning lines left each morning (log scale)</figcaption>
      <ol class="sp-bars">
        {days.map(({ board: { day }, winning_lines }) => (
          <li
            key={day}
            data-losing={day === losing_day || undefined}
            style={{ "--share": String(height(winning_lines) / tallest) }}
          >
            <span class="sr-only">
              Day {day}: {counted(winning_lines, "winning line")}
            </span>
            <b aria-hidden="true">{winning_lines.toLocaleString("en")}</b>
            <span class="sp-bar" />
            <span aria-hidden="true">Day {day}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}
