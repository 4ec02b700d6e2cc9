import type { Food } from "../types";

const SHAPES: Record<Food, () => preact.JSX.Element> = {
  mushroom: () => (
    <>
      <path d="M15 20h10c0 6 2 10 2 13 0 5-14 5-14 0 0-3 2-7 2-13z" fill="#fdf0d5" stroke="#8a5a36" />
      <path d="M3 20C3 9 11 3 20 3s17 6 17 17c0 5-34 5-34 0z" fill="#dc4430" stroke="#872416" />
      <g fill="#fff6e3">
        <ellipse cx="12" cy="15" rx="3.4" ry="3" />
        <ellipse cx="21" cy="9" rx="3" ry="2.3" />
        <ellipse cx="28" cy="17" rx="3.2" ry="2.8" />
        <circle cx="20" cy="18.5" r="1.6" />
      </g>
    </>
  ),
  berry: () => (
    <>
      <path d="M20 13C20 5 27 2 34 4c0 7-6 11-14 9z" fill="#6fae4e" stroke="#2f5c29" />
      <circle cx="19" cy="24" r="13" fill="#4a6fd8" stroke="#22336f" />
      <path d="M19 13l2 3 4 .5-3 2.5.5 3.5-3.5-2-3.5 2 .5-3.5-3-2.5 4-.5z" fill="#22336f" />
      <path d="M10 24c0 4 2 7 5 8" fill="none" stroke="#b9ccff" stroke-width="2.2" />
    </>
  ),
  // Tall, pointed and ragged, with a skull: it must not rely on its colour.
  poisonous: () => (
    <>
      <path d="M18 24h4c-2 5 3 8 1 14h-5c2-5-2-9 0-14z" fill="#cfe57a" stroke="#4c5c17" />
      <path
        d="M22 1c1 8 8 15 12 28l-6-3-3 5-5-4-5 4-3-5-6 3C10 17 14 7 22 1z"
        fill="#7d3fb0"
        stroke="#35144f"
      />
      <path d="M15 17a5 5 0 0110 0c0 2-1 3-2 3.5V23h-6v-2.5c-1-.5-2-1.5-2-3.5z" fill="#eefbc0" />
      <path d="M18 17.2h.01M22 17.2h.01" stroke="#35144f" stroke-width="2.6" />
    </>
  ),
};

export function FoodArt({ food }: { food: Food }) {
  const Shape = SHAPES[food];
  return (
    <svg class="fest-food" data-food={food} viewBox="0 0 40 40" aria-hidden="true">
      <Shape />
    </svg>
  );
}
