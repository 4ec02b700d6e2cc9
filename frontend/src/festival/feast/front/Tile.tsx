import { useState } from "preact/hooks";
import { FormDialog, GameTile, VisibilityChoice, type Starter } from "../../../sdk";
import { Vignette } from "../../art/Vignette";
import { hasLearnt } from "./learning";
import { SettingsFields, useLevels, type Settings } from "./Settings";

export function FeastTile({ start }: Starter) {
  return (
    <GameTile
      title="Feast"
      players={{ least: 1, most: 6 }}
      pitch="All choose at once, and each knows a secret."
      art={<Vignette faces={[0, 2, 3, 1]} foods={["mushroom", "berry", "mushroom", "mushroom", "berry"]} />}
      ways={[
        { label: "Play with friends", dialog: (close) => <Setup start={start} onClose={close} /> },
        { label: "Try it alone", begin: () => start("feast", { seats: 1, guided: !hasLearnt() }) },
      ]}
    />
  );
}

function Setup({ start, onClose }: Starter & { onClose(): void }) {
  const levels = useLevels();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const settings: Settings = { seats: 2, difficulty: levels[0]?.key ?? "easy", clock: null, ...changes };
  return (
    <FormDialog
      title="Feast with friends"
      confirm="Set the table"
      submit={() => start("feast", { ...settings })}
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
