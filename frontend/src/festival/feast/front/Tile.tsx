import { useState } from "preact/hooks";
import { FormDialog, startRoom, TableTile, VisibilityChoice } from "../../../sdk";
import { Vignette } from "../../art/Vignette";
import { hasLearnt } from "./learning";
import { SettingsFields, useLevels, type Settings } from "./Settings";

const start = (options: object) => startRoom("festival", { preset: "feast", ...options });

export function FeastTile() {
  return (
    <TableTile
      title="Feast"
      players="1 to 6"
      pitch="All choose at once, and each knows a secret."
      art={<Vignette faces={[0, 2, 3, 1]} foods={["mushroom", "berry", "mushroom", "mushroom", "berry"]} />}
      Setup={Setup}
      taste={{ label: "Try it alone", begin: () => start({ seats: 1, guided: !hasLearnt() }) }}
    />
  );
}

function Setup({ onClose }: { onClose(): void }) {
  const levels = useLevels();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const settings: Settings = { seats: 2, difficulty: levels[0]?.key ?? "easy", clock: null, ...changes };
  return (
    <FormDialog
      title="Feast with friends"
      confirm="Set the table"
      submit={() => start(settings)}
      onClose={onClose}
    >
      <SettingsFields
        levels={levels}
        settings={settings}
        onChange={(change) => setChanges({ ...changes, ...change })}
      />
      <VisibilityChoice />
    </FormDialog>
  );
}
