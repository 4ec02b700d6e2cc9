import { useRef } from "preact/hooks";
import type { Options, OptionsForm as FormProps } from "../../sdk/contract";
import { Switch } from "../../sdk/ui/Switch";
import { Mounted } from "../boards/Mounted";
import { OneOf } from "../ui/OneOf";
import type { Field } from "./fields";
import type { Offer } from "./offers";

/** The fields for a variant's options: its own, or those that its schema describes. The server checks them. */
export function OptionsForm({ offer, options, players, onChange }: FormProps & { offer: Offer }) {
  const { variant, parts, styles, fields } = offer;
  const key = `${variant.game.name}/${variant.name}`;
  const latest = useRef(onChange);
  latest.current = onChange;

  if (parts.optionsForm) {
    return (
      <Mounted
        key={key}
        mount={parts.optionsForm}
        styles={styles}
        props={() => ({
          options: { ...options },
          players,
          onChange: (next: Options) => latest.current(next),
        })}
        changes={[options, players]}
      />
    );
  }
  const asked = fields.filter(({ name }) => name !== "seats" || players === null);
  return <Fields key={key} fields={asked} options={options} onChange={onChange} />;
}

export function Fields({ fields, options, onChange }: Omit<FormProps, "players"> & { fields: Field[] }) {
  return (
    <>
      {fields.map((field) => (
        <Input
          key={field.name}
          field={field}
          value={field.name in options ? options[field.name] : field.default}
          onChange={(value) => onChange(withOption(options, field.name, value))}
        />
      ))}
    </>
  );
}

function withOption(options: Options, name: string, value: unknown): Options {
  const { [name]: _, ...others } = options;
  return value === undefined ? others : { ...others, [name]: value };
}

function Input({ field, value, onChange }: { field: Field; value: unknown; onChange(value: unknown): void }) {
  const { label, hint, required, nullable } = field;
  if (field.kind === "choice") {
    const choices = field.choices.map((choice) => ({ ...choice, hint }));
    return <OneOf label={label} options={choices} value={value} onChange={onChange} />;
  }
  if (field.kind === "switch") {
    return (
      <Switch on={value === true} onChange={onChange}>
        <b>{label}</b> {hint && <span class="muted">{hint}</span>}
      </Switch>
    );
  }

  // The box keeps its own text, so that it can be empty while a number is retyped.
  const box = { required, defaultValue: String(value ?? "") };
  const empty = nullable ? null : undefined;
  return (
    <label class="field">
      {label}
      {field.kind === "number" ? (
        <input
          {...box}
          type="number"
          min={field.min}
          max={field.max}
          step={field.step}
          placeholder={nullable ? "None" : String(field.default ?? "")}
          onInput={({ currentTarget }) => onChange(currentTarget.value ? currentTarget.valueAsNumber : empty)}
        />
      ) : (
        <input
          {...box}
          autocomplete="off"
          minLength={field.minLength}
          maxLength={field.maxLength}
          onInput={({ currentTarget }) => onChange(currentTarget.value || (nullable ? null : ""))}
        />
      )}
      {hint && <small>{hint}</small>}
    </label>
  );
}
