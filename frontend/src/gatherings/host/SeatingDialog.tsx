import { useState } from "preact/hooks";
import { announce } from "../../sdk/lib/announce";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { fitted, type Groups, moved, swapped } from "../lib/seating";
import { namerOf } from "../lib/words";
import type { Gathering } from "../types";

interface Props {
  gathering: Gathering;
  groups: Groups;
  size: number;
  save(groups: Groups): Promise<void>;
  onClose(): void;
}

export function SeatingDialog({ gathering, groups, size, save, onClose }: Props) {
  const players = gathering.members.filter(({ plays }) => plays).map(({ member }) => member);
  const [edited, setEdited] = useState(() => fitted(groups, players, size));
  const [held, setHeld] = useState<number | null>(null);
  const nameOf = namerOf(gathering);
  // People may leave while it is open.
  const tables = edited.map((group) => group.filter((member) => players.includes(member)));
  const seated = new Set(tables.flat());
  const standing = players.filter((member) => !seated.has(member));

  function settle(next: Groups) {
    const table = next.findIndex((group) => group.includes(held!));
    announce(`${nameOf(held!)} ${table < 0 ? "may sit anywhere" : `is at table ${table + 1}`}.`);
    setEdited(next);
    setHeld(null);
  }

  function press(member: number) {
    if (held === member) setHeld(null);
    else if (held !== null && (seated.has(held) || seated.has(member))) settle(swapped(tables, held, member));
    else setHeld(member);
  }

  const chip = (member: number) => (
    <button
      key={member}
      type="button"
      class="ga-chip"
      aria-pressed={held === member}
      onClick={() => press(member)}
    >
      {nameOf(member)}
    </button>
  );

  return (
    <FormDialog
      title="Who sits together"
      confirm="Save the seating"
      submit={() => save(tables)}
      onClose={onClose}
    >
      <p class="muted">Choose a name, then a free place, or another name to swap with.</p>
      {standing.length > 0 && (
        <fieldset class="ga-group">
          <legend>Anywhere there is room</legend>
          {standing.map(chip)}
        </fieldset>
      )}
      <div class="ga-groups">
        {tables.map((group, table) => (
          <fieldset key={table} class="ga-group">
            <legend>Table {table + 1}</legend>
            {group.map(chip)}
            {group.length < size && (
              <button
                type="button"
                class="ga-chip free"
                aria-disabled={held === null}
                onClick={() => held !== null && settle(moved(tables, held, table))}
              >
                {size - group.length} free
              </button>
            )}
          </fieldset>
        ))}
      </div>
    </FormDialog>
  );
}
