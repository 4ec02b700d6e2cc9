import "./ending.css";

export function Confetti() {
  return (
    <span class="sp-confetti" aria-hidden="true">
      {Array.from({ length: 26 }, (_, index) => (
        <span
          key={index}
          class="sp-mushroom"
          style={{ "--x": String((index * 0.618) % 1), "--y": String((index * 0.37) % 1) }}
        />
      ))}
    </span>
  );
}
