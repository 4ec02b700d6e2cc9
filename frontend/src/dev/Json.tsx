import { useState } from "preact/hooks";

const ONE_LINE = 50;
const OPEN_DEPTH = 2;

/** A JSON value as a tree. Whatever is short, and any list of plain values, is not folded. */
export function Json({ value }: { value: unknown }) {
  return (
    <div class="dev-json">
      {fitsLine(value) ? <Inline value={value} /> : <Members value={value} depth={1} />}
    </div>
  );
}

const isNested = (value: unknown): value is object => typeof value === "object" && value !== null;
const isFlatList = (value: unknown) => Array.isArray(value) && !value.some(isNested);
const fitsLine = (value: unknown) =>
  !isNested(value) || isFlatList(value) || JSON.stringify(value).length <= ONE_LINE;

function Members({ value, depth }: { value: unknown; depth: number }) {
  return (
    <>
      {Object.entries(value as object).map(([name, member]) =>
        fitsLine(member) ? (
          <div key={name}>
            <span class="key">{name}:</span> <Inline value={member} />
          </div>
        ) : (
          <Branch key={name} name={name} value={member} depth={depth} />
        ),
      )}
    </>
  );
}

function Branch({ name, value, depth }: { name: string; value: object; depth: number }) {
  const size = Object.keys(value).length;
  const [open, setOpen] = useState(depth < OPEN_DEPTH && size <= 8);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span class="key">{name}</span>{" "}
        <span class="muted">{Array.isArray(value) ? `[${size}]` : `{${size}}`}</span>
      </summary>
      {open && <Members value={value} depth={depth + 1} />}
    </details>
  );
}

function Inline({ value }: { value: unknown }) {
  if (!isNested(value)) return <span class={typeof value}>{JSON.stringify(value)}</span>;
  const isList = Array.isArray(value);
  return (
    <>
      {isList ? "[" : "{"}
      {Object.entries(value).map(([name, member], index) => (
        <span key={name}>
          {index > 0 && ", "}
          {!isList && <span class="key">{name}: </span>}
          <Inline value={member} />
        </span>
      ))}
      {isList ? "]" : "}"}
    </>
  );
}
