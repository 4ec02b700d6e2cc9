import { useState } from "preact/hooks";
import { FormDialog } from "../../../sdk";
import { SettingsFields, useLevels, type Settings } from "../front/Settings";
import type { State } from "../types";

interface Props {
  state: State;
  start(options: Partial<Settings>): Promise<void>;
  onClose(): void;
}

export function NextFeastDialog({ state: { places, difficulty, clock }, start, onClose }: Props) {
  // Only changed options are sent. Without `seats`, the server makes a place for each member of the team.
  const [changes, setChanges] = useState<Partial<Settings>>({});
  return (
    <FormDialog
      title="The next feast"
      confirm="Lay the table"
      submit={() => start(changes)}
      onClose={onClose}
    >
      <SettingsFields
        levels={useLevels()}
        settings={{ seats: places.length, difficulty, clock, ...changes }}
        onChange={(change) => setChanges({ ...changes, ...change })}
      />
    </FormDialog>
  );
}
