// Reads the JSON Schema of a variant's options as the fields of a form.
import type { Options } from "../../sdk/contract";
import { capitalised } from "../../sdk/lib/words";

/** A range of whole numbers that is no longer than this becomes a row of buttons. */
const SHORT_RANGE = 8;

/** As much of JSON Schema as msgspec writes for the types that a form can ask for. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  type?: string;
  enum?: unknown[];
  title?: string;
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  "x-form"?: boolean;
  "x-labels"?: Record<string, string>;
}

type Control =
  | { kind: "choice"; choices: { value: unknown; label: string }[] }
  | { kind: "switch" }
  | { kind: "number"; min?: number; max?: number; step: number | "any" }
  | { kind: "text"; minLength?: number; maxLength?: number };

export type Field = Control & {
  name: string;
  label: string;
  hint?: string;
  required: boolean;
  nullable: boolean;
  /** Undefined if the schema gives none. */
  default: unknown;
};

/** Options that no control fits, such as lists, are left out, and so keep their defaults. */
export function fieldsOf(root: Schema | null): Field[] {
  return Object.entries(root?.properties ?? {}).flatMap(([name, property]) => {
    const types = typesOf(property, root!);
    const [type, ...others] = types.filter((one) => one.type !== "null");
    const schema = { ...type, ...property };
    if (!type || others.length > 0 || schema["x-form"] === false) return [];
    const field = {
      name,
      label: schema.title ?? inWords(name),
      hint: schema.description,
      required: root!.required?.includes(name) ?? false,
      nullable: types.length > 1 || Boolean(schema.enum?.includes(null)),
      default: schema.default,
    };
    const control = controlFor(schema, field);
    return control ? [{ ...field, ...control }] : [];
  });
}

/** What a form starts with. A choice that must be made starts at its first value. */
export function initialOptions(fields: Field[]): Options {
  const initial = (field: Field) => {
    if (field.required && field.kind === "choice") return field.choices[0]!.value;
    if (field.required && field.kind === "switch") return false;
    // For a team or a gathering, the server fills in `seats` unless it is given.
    return field.name === "seats" ? undefined : field.default;
  };
  return Object.fromEntries(
    fields.flatMap((field) => (initial(field) === undefined ? [] : [[field.name, initial(field)]])),
  );
}

/** The options that differ from their defaults, such as "Rounds: 5, Jokers: on". */
export function describeChanges(fields: Field[], options: Options): string {
  const shown = (field: Field, value: unknown) =>
    (field.kind === "choice" && field.choices.find((choice) => choice.value === value)?.label) ||
    (field.kind === "switch" ? (value ? "on" : "off") : String(value ?? "none"));
  return fields
    .filter(({ name, default: usual }) => name in options && options[name] !== usual)
    .map((field) => `${field.label}: ${shown(field, options[field.name])}`)
    .join(", ");
}

/** The members of a union, with references followed. */
function typesOf({ $ref, anyOf, ...own }: Schema, root: Schema): Schema[] {
  if (anyOf) return anyOf.flatMap((member) => typesOf(member, root));
  if (!$ref) return [own];
  // A definition's title and description are those of a Python class, and not meant for players.
  return [{ ...root.$defs?.[$ref.split("/").at(-1)!], title: undefined, description: undefined, ...own }];
}

function controlFor(schema: Schema, field: Omit<Field, "kind">): Control | null {
  const { type, minLength, maxLength } = schema;
  const values = schema.enum?.filter((value) => value !== null) ?? shortRange(schema);
  const unset = !field.required && field.default === undefined;
  if (type === "boolean" && !field.nullable && !unset) return { kind: "switch" };
  if (values || type === "boolean") {
    const labelOf = (value: unknown) =>
      schema["x-labels"]?.[String(value)] ??
      (type === "boolean" ? (value ? "Yes" : "No") : inWords(String(value)));
    const choices = (values ?? [true, false]).map((value) => ({ value, label: labelOf(value) }));
    if (field.nullable) choices.unshift({ value: null, label: "None" });
    if (unset) choices.unshift({ value: undefined, label: "Default" });
    return { kind: "choice", choices };
  }
  if (type === "integer") return { kind: "number", ...wholeRange(schema) };
  if (type === "number") return { kind: "number", min: schema.minimum, max: schema.maximum, step: "any" };
  return type === "string" ? { kind: "text", minLength, maxLength } : null;
}

function wholeRange({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf: step = 1 }: Schema) {
  const least = exclusiveMinimum === undefined ? minimum : exclusiveMinimum + 1;
  const most = exclusiveMaximum === undefined ? maximum : exclusiveMaximum - 1;
  return { min: least && Math.ceil(least / step) * step, max: most && Math.floor(most / step) * step, step };
}

function shortRange(schema: Schema): unknown[] | null {
  const { min = -Infinity, max = Infinity, step } = wholeRange(schema);
  const length = (max - min) / step + 1;
  if (schema.type !== "integer" || length > SHORT_RANGE) return null;
  return Array.from({ length }, (_, index) => min + index * step);
}

const inWords = (name: string) => capitalised(name.replaceAll("_", " "));
