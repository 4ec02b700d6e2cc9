import assert from "node:assert/strict";
import { test } from "node:test";
import { describeChanges, fieldsOf, initialOptions } from "../../src/shell/options/fields";

const fieldOf = (schema, more) => fieldsOf({ properties: { hand_size: schema }, ...more })[0];
const choicesOf = (...given) => fieldOf(...given).choices.map(({ value, label }) => [value, label]);
const orNull = (schema) => ({ anyOf: [schema, { type: "null" }], default: null });

test("a short range becomes buttons, and a long one a box with its limits", () => {
  const range = { type: "integer", exclusiveMinimum: 0, maximum: 35, multipleOf: 10, default: 10 };
  assert.deepEqual(
    choicesOf(range).map(([value]) => value),
    [10, 20, 30],
  );
  const { kind, min, max, label } = fieldOf({ type: "integer", minimum: 0, exclusiveMaximum: 100 });
  assert.deepEqual([kind, min, max, label], ["number", 0, 99, "Hand size"]);
  assert.equal(fieldOf({ type: "integer" }).kind, "number");
});

test("an enum is found behind a reference, and takes the option's words and not its class's", () => {
  const $defs = { Size: { title: "Size", description: "For programmers.", enum: ["very_big", "s"] } };
  const schema = { ...orNull({ $ref: "#/$defs/Size" }), "x-labels": { s: "Small" } };
  const { label, hint } = fieldOf(schema, { $defs });
  assert.deepEqual([label, hint], ["Hand size", undefined]);
  assert.deepEqual(choicesOf(schema, { $defs }), [
    [null, "None"],
    ["very_big", "Very big"],
    ["s", "Small"],
  ]);
});

test("an option with no default may be left to the server, unless it is required", () => {
  assert.deepEqual(choicesOf({ enum: [2] })[0], [undefined, "Default"]);
  assert.deepEqual(initialOptions([fieldOf({ enum: [2] })]), {});
  assert.deepEqual(initialOptions([fieldOf({ enum: [2] }, { required: ["hand_size"] })]), { hand_size: 2 });
});

test("what no control fits, or the author has hidden, is left out", () => {
  const hidden = { type: "integer", "x-form": false };
  const either = { anyOf: [{ type: "string" }, { type: "integer" }] };
  for (const schema of [{ type: "array" }, either, hidden, orNull(hidden)])
    assert.equal(fieldOf(schema), undefined);
  assert.deepEqual(fieldsOf(null), []);
});

test("a form starts at the defaults but for `seats`, and only changes are described", () => {
  const whole = { type: "integer", default: 2 };
  const jokers = { type: "boolean", default: false };
  const fields = fieldsOf({ properties: { seats: whole, rounds: whole, jokers } });
  assert.deepEqual(initialOptions(fields), { rounds: 2, jokers: false });
  assert.equal(describeChanges(fields, { rounds: 2, jokers: true }), "Jokers: on");
});
