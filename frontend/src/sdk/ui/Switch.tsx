import type { ComponentChildren } from "preact";
import "./switch.css";

interface Props {
  on: boolean;
  onChange(on: boolean): void;
  children: ComponentChildren;
}

/** A setting that takes effect at once. It moves only when `on` does, so a refusal leaves it as it was. */
export function Switch({ on, onChange, children }: Props) {
  return (
    <button type="button" class="switch" role="switch" aria-checked={on} onClick={() => onChange(!on)}>
      <span>{children}</span>
    </button>
  );
}
