import { useState } from "preact/hooks";
import type { Options } from "../sdk/contract";
import type { Field } from "../shell/options/fields";
import { Fields } from "../shell/options/OptionsForm";

interface Props {
  label: string;
  fields: Field[];
  value: Options;
  onChange(value: Options): void;
}

/** Edits one object in two ways: by the fields of its schema, and as JSON for all that they cannot say. */
export function JsonForm({ label, fields, value, onChange }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const [retyped, setRetyped] = useState(0);
  const isBroken = typed !== null && !readObject(typed);

  function type(text: string): void {
    setTyped(text);
    const read = readObject(text);
    if (!read) return;
    onChange(read);
    setRetyped(retyped + 1);
  }

  function fill(next: Options): void {
    setTyped(null);
    onChange(next);
  }

  return (
    <>
      <Fields key={retyped} fields={fields} options={value} onChange={fill} />
      <label class="field dev-raw">
        {label}
        <input
          ref={(box) => box?.setCustomValidity(isBroken ? "This must be a JSON object." : "")}
          value={typed ?? JSON.stringify(value)}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          name="json"
          autocomplete="off"
          spellcheck={false}
        />
      </label>
    </>
  );
}

function readObject(text: string): Options | null {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}
