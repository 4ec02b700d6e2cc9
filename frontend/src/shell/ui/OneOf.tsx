import { Choice, type Option } from "../../sdk/ui/Choice";

const MOST_BUTTONS = 8;

interface Props<T> {
  label: string;
  hideLabel?: boolean;
  options: Option<T>[];
  value: T;
  onChange(value: T): void;
}

/** A choice among any values, and any number of them: a row of buttons for a few, and a menu for many. */
export function OneOf<T>({ label, hideLabel, options, value, onChange }: Props<T>) {
  const numbered = options.map((option, index) => ({ ...option, value: index }));
  const chosen = options.findIndex((option) => option.value === value);
  const choose = (index: number) => onChange(options[index]!.value);
  if (options.length <= MOST_BUTTONS)
    return <Choice label={label} hideLabel={hideLabel} options={numbered} value={chosen} onChange={choose} />;
  const hint = options[chosen]?.hint;
  return (
    <label class="field">
      <span class={hideLabel ? "sr-only" : undefined}>{label}</span>
      <select value={chosen} onChange={({ currentTarget }) => choose(Number(currentTarget.value))}>
        {numbered.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      {hint && <small>{hint}</small>}
    </label>
  );
}
