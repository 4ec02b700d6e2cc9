import { BasketIcon } from "../art/symbols";
import { shortfallInWords } from "../words/forecast";
import "./forecast.css";

interface Props {
  mushrooms: number;
  /** What would be left at the end of the week. */
  short: number;
  /** In a preview, the same without the move. */
  shortBefore?: number;
}

/** How much of an area's mushrooms the placed critters will still gather. A cleared area keeps the space. */
export function Forecast({ mushrooms, short, shortBefore = short }: Props) {
  if (mushrooms === 0) return <div class="sp-forecast" />;
  const [coming, before] = [mushrooms - short, mushrooms - shortBefore];
  const change = coming > before ? "more" : coming < before ? "less" : undefined;
  return (
    <p
      class="sp-forecast"
      data-change={change}
      data-enough={short === 0 || undefined}
      style={{
        "--least": String(Math.min(coming, before) / mushrooms),
        "--most": String(Math.max(coming, before) / mushrooms),
      }}
    >
      <span>
        <BasketIcon />
        <span class="sp-forecast-word">Forecast </span>
        {change && (
          <span class="sp-forecast-word">
            {before}
            <span aria-hidden="true"> → </span>
            <span class="sr-only">, and with this move </span>
          </span>
        )}
        <b>{coming}</b>
      </span>
      <span class="sr-only"> this week: </span>
      <b>{shortfallInWords(short)}</b>
    </p>
  );
}
