import { useId } from "../lib/ids";

export interface Option<T> {
  value: T;
  label: string;
  /** A line of explanation, shown while this option is chosen. */
  hint?: string;
}

interface Props<T> {
  label: string;
  options: readonly Option<T>[];
  value: T;
  onChange(value: NoInfer<T>): void;
  hideLabel?: boolean;
}

/** Radio buttons, drawn as one segmented control. */
export function Choice<T extends string | number>({ label, options, value, onChange, hideLabel }: Props<T>) {
  const id = useId();
  const hint = options.find((option) => option.value === value)?.hint;
  return (
    <fieldset class="choice" aria-describedby={hint && id}>
      <legend class={hideLabel ? "sr-only" : undefined}>{label}</legend>
      <div class="choice-options">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {hint && (
        <p class="choice-hint" id={id}>
          {hint}
        </p>
      )}
    </fieldset>
  );
}
