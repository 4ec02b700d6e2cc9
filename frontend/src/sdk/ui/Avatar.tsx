import { initialOf } from "../lib/names";
import "./avatar.css";

const COLOURS = [
  "#c63a27",
  "#27709b",
  "#41733a",
  "#8a4fa8",
  "#a35a00",
  "#14756f",
  "#b23a73",
  "#5c5fb5",
  "#7a1f1f",
  "#173f73",
  "#63650f",
  "#55266f",
  "#6b4423",
  "#124a38",
  "#a5219a",
  "#44505e",
];

const NO_SEAT = "#6b6558";

/** A seat keeps its colour everywhere. Each is dark enough to carry --on-fill. */
export function seatColour(seat: number): string {
  return COLOURS[seat % COLOURS.length]!;
}

/** A disc with a player's initial. It is decoration: show or label the name too. */
export function Avatar({ seat, name }: { seat: number | null; name: string }) {
  const initial = initialOf(name);
  return (
    <span
      class="avatar"
      style={{ background: seat === null ? NO_SEAT : seatColour(seat) }}
      data-initial={initial}
      aria-hidden="true"
    />
  );
}
