import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  class?: string;
  label: ComponentChildren;
  /** The dialog, while it is open. */
  children(close: () => void): ComponentChildren;
}

export function DialogButton({ class: look = "small", label, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={`button ${look}`} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && children(() => setOpen(false))}
    </>
  );
}
