const CONFETTI = 28;

export function Confetti() {
  return (
    <div class="fest-confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <i key={index} style={{ "--across": index / CONFETTI, "--turn": (index * 11) % CONFETTI }} />
      ))}
    </div>
  );
}
