import { Glyph } from "../sdk/ui/Glyph";
import { client } from "./client";
import { SIZES, type Size } from "./Panes";
import type { Command, Table } from "./types";
import { asClock } from "./words";

interface Props {
  table: Table;
  /** Null if there is no board. */
  size: Size | null;
  onSize(size: Size): void;
}

export function Toolbar({ table: { cursor, length, moment }, size, onSize }: Props) {
  const last = length - 1;
  const button = (label: string, command: Command, enabled = true) => (
    <button
      type="button"
      class="dev-button"
      aria-disabled={!enabled}
      onClick={() => enabled && client.run(command)}
    >
      {label}
    </button>
  );
  const arrow = (glyph: "first" | "back" | "next" | "last", label: string, step: number) => {
    const enabled = step !== cursor && step >= 0 && step <= last;
    return (
      <button
        type="button"
        class="dev-button"
        aria-label={label}
        title={label}
        aria-disabled={!enabled}
        onClick={() => enabled && client.run({ do: "go", step })}
      >
        <Glyph name={glyph} />
      </button>
    );
  };

  return (
    <div class="dev-toolbar">
      <div role="group" aria-label="History" class="dev-history">
        {arrow("first", "First step", 0)}
        {arrow("back", "Step back", cursor - 1)}
        {arrow("next", "Step forward", cursor + 1)}
        {arrow("last", "Last step", last)}
        <input
          key={cursor}
          type="range"
          aria-label="Step"
          tabIndex={-1}
          max={last}
          defaultValue={String(cursor)}
          onChange={({ currentTarget }) => client.run({ do: "go", step: currentTarget.valueAsNumber })}
        />
        <output>
          {cursor} of {last}
        </output>
      </div>
      {moment && (
        <>
          <div role="group" aria-label="Clock">
            <span class="muted">Clock</span>
            <output>{asClock(moment.elapsed)}</output>
            {button("+1 s", { do: "wait", ms: 1_000 })}
            {button("+10 s", { do: "wait", ms: 10_000 })}
            {button("+1 min", { do: "wait", ms: 60_000 })}
            {button("To deadline", { do: "wait" }, moment.due !== null)}
          </div>
          <div role="group" aria-label="Bots">
            <span class="muted">Bots</span>
            {button("One move", { do: "bots" })}
            {button("Play on", { do: "bots", to_end: true })}
          </div>
          {moment.free_seat !== null &&
            button("Add a player", { do: "act", seat: moment.free_seat, action: { type: "join" } })}
        </>
      )}
      {size && (
        <select
          aria-label="Screen"
          value={size}
          onChange={({ currentTarget }) => onSize(currentTarget.value as Size)}
        >
          {Object.keys(SIZES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </div>
  );
}
