import "./confetti.css";

const CONFETTI = 28;

/** Falls through the nearest positioned ancestor. */
export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <i key={index} style={{ "--across": index / CONFETTI, "--turn": (index * 11) % CONFETTI }} />
      ))}
    </div>
  );
}
