import { CopyButton } from "../../sdk/ui/CopyButton";
import "./link-field.css";

export function LinkField({ label, hint, link }: { label: string; hint?: string; link: string }) {
  return (
    <div class="link-field">
      <label class="field">
        <span>
          {label} {hint && <small>{hint}</small>}
        </span>
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <CopyButton text={link}>
        Copy<span class="sr-only"> {label.toLowerCase()}</span>
      </CopyButton>
    </div>
  );
}
