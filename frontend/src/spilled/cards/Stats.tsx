import { BasketIcon, TimeIcon } from "../art/symbols";
import "./cards.css";

interface Numbers {
  baskets: number;
  time: number;
}

interface Props extends Numbers {
  /** What traits have added or taken, which colours each number. */
  change?: Numbers;
}

const trend = (by = 0) => (by > 0 ? "up" : by < 0 ? "down" : undefined);

/** A critter's two numbers. They are a picture: whatever shows them says them in words too. */
export function Stats({ baskets, time, change }: Props) {
  return (
    <span class="sp-stats" style={{ "--digits": String(`${baskets}${time}`.length) }} aria-hidden="true">
      <span class="sp-stat" data-stat="baskets" data-trend={trend(change?.baskets)}>
        <BasketIcon />
        {baskets}
        <span class="sp-stat-name">a day</span>
      </span>
      <span class="sp-stat" data-stat="time" data-trend={trend(change?.time)}>
        <TimeIcon />
        {time}
        <span class="sp-stat-name">{time === 1 ? "day" : "days"}</span>
      </span>
    </span>
  );
}
