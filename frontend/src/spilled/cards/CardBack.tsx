import "./back.css";

/** A card that is face down. `--card-width` says how large. */
export function CardBack() {
  return <span class="sp-card-back" aria-hidden="true" />;
}
