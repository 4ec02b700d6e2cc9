// Mushrooms, baskets and time: what every number in the game counts.
import "./art.css";

export function MushroomIcon() {
  return <span class="sp-symbol sp-mushroom" aria-hidden="true" />;
}

/** The full basket that stands in a cleared area. Its parent says where, and how large. */
export function Harvest() {
  return <span class="sp-harvest" aria-hidden="true" />;
}

export function BasketIcon() {
  return (
    <svg class="sp-symbol" viewBox="0 0 20 20" aria-hidden="true">
      <path d="M4.5 10a5.5 7.5 0 0 1 11 0" fill="none" stroke="#7a4a1d" stroke-width="1.8" />
      <path d="M2.5 10h15l-2 8.5h-11z" fill="#d9963c" stroke="#7a4a1d" stroke-linejoin="round" />
      <path d="M3.5 14.5h13M7.5 11l.5 7M12.5 11l-.5 7" stroke="#7a4a1d" />
      <rect x="1" y="8.5" width="18" height="3" rx="1.5" fill="#9a5f24" />
    </svg>
  );
}

export function TimeIcon() {
  return (
    <svg class="sp-symbol" viewBox="0 0 20 20" aria-hidden="true">
      <path
        d="M5 3h10c0 4-2 5.5-3.5 7 1.5 1.5 3.5 3 3.5 7H5c0-4 2-5.5 3.5-7C7 8.5 5 7 5 3z"
        fill="#fff"
        stroke="#2c5a8c"
        stroke-width="1.3"
      />
      <path d="M7 6h6l-3 3.5zM6 17q4-7 8 0z" fill="#4d9be6" />
      <path d="M4 2.5h12M4 17.5h12" stroke="#2c5a8c" stroke-width="2.2" stroke-linecap="round" />
    </svg>
  );
}
