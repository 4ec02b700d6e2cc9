import { useState } from "preact/hooks";
import { Refusal, useTask, type Starter } from "../../../sdk";
import { hasLearnt } from "./learning";
import { SettingsFields, useLevels, type Settings } from "./Settings";

export function FeastStart({ start }: Starter) {
  const task = useTask();
  const levels = useLevels();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const [wantsGuide, setWantsGuide] = useState<boolean | null>(null);
  const settings: Settings = { seats: 1, difficulty: levels[0]?.key ?? "easy", clock: null, ...changes };
  const newcomer = !hasLearnt() && levels.every(({ best_stars }) => best_stars === 0);
  const solo = settings.seats === 1;
  const guided = solo && (wantsGuide ?? newcomer);

  const begin = () => task.run(() => start("feast", { ...settings, guided }));

  return (
    <>
      <button type="button" class="button primary large" aria-disabled={task.busy} onClick={begin}>
        Start a feast
      </button>
      <Refusal>{task.error}</Refusal>
      <SettingsFields
        levels={levels}
        settings={settings}
        onChange={(change) => setChanges({ ...changes, ...change })}
      />
      {solo && (
        <label class="fest-guide-me">
          <input type="checkbox" checked={guided} onChange={() => setWantsGuide(!guided)} />
          Guide me through it
        </label>
      )}
    </>
  );
}
