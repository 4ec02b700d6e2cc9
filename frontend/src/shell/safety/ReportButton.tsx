import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Glyph } from "../../sdk/ui/Glyph";
import { ReportDialog, type Reportable } from "./ReportDialog";
import "./safety.css";

interface Props extends Reportable {
  class?: string;
  /** For a button that is only a flag. */
  label?: string;
  children?: ComponentChildren;
}

export function ReportButton({ class: look = "flag-button", label, children, ...reportable }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-label={label} title={label} onClick={() => setAsking(true)}>
        <Glyph name="flag" /> {children}
      </button>
      {asking && <ReportDialog {...reportable} onClose={() => setAsking(false)} />}
    </>
  );
}
