import { useState } from "preact/hooks";
import type { StartProps } from "../../../shell/game";
import { hasLearnt } from "./learning";
import { SettingsFields, useLevels, type Settings } from "./Settings";

export function FeastStart({ start, busy }: StartProps) {
  const levels = useLevels();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const [wantsGuide, setWantsGuide] = useState<boolean | null>(null);
  const settings: Settings = { seats: 1, difficulty: levels[0]?.key ?? "easy", clock: null, ...changes };
  const newcomer = !hasLearnt() && levels.every(({ best_stars }) => best_stars === 0);
  const solo = settings.seats === 1;
  const guided = solo && (wantsGuide ?? newcomer);

  // The shell shows why a start failed.
  const begin = () => start({ preset: "feast", ...settings, guided }).catch(() => undefined);

  return (
    <>
      <button type="button" class="button primary large" disabled={busy} onClick={begin}>
        Start a feast
      </button>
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
