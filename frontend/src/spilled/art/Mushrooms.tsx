import { useMemo } from "preact/hooks";
import "./art.css";
import { scatter } from "./scatter";

const MOST_DRAWN = 48;

interface Props {
  spilled: number;
  left: number;
  /** How many would be left after the move that is being previewed. */
  after?: number;
}

/** An area's mushrooms, one by one. In a very large spill each stands for several. */
export function Mushrooms({ spilled, left, after = left }: Props) {
  const drawn = Math.min(spilled, MOST_DRAWN);
  const scaled = (count: number) => Math.ceil((count * drawn) / spilled);
  const spots = useMemo(() => {
    const numbered = scatter(drawn, spilled).map((point, index) => ({ ...point, index }));
    return numbered.sort((one, other) => one.y - other.y);
  }, [spilled]);

  return (
    <span class="sp-patch" aria-hidden="true">
      {spots.map(({ index, x, y }) => (
        <span
          key={index}
          class="sp-mushroom"
          data-state={index >= scaled(left) ? "gathered" : index >= scaled(after) ? "marked" : "spilled"}
          style={{ "--x": x.toFixed(3), "--y": y.toFixed(3), "--tilt": `${((index * 47) % 50) - 25}deg` }}
        />
      ))}
    </span>
  );
}
