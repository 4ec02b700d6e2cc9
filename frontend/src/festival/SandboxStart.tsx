import { useState } from "preact/hooks";
import { Choice, useApi, type Wire } from "../sdk";
import type { StartProps } from "../shell/game";

/** Classic, Grand and Challenge. */
export function SandboxStart({ start, busy }: StartProps) {
  const [preset, setPreset] = useState<string | null>(null);
  const offers = useApi<Wire["FestivalPresetOffers"]>("festival/presets").data?.results ?? [];
  const options = offers.map(({ key, title, blurb }) => ({ value: key, label: title, hint: blurb }));
  const chosen = preset ?? offers[0]?.key;

  // The shell shows why a start failed.
  const begin = () => start(chosen ? { preset: chosen } : {}).catch(() => undefined);

  return (
    <details class="fest-sandbox">
      <summary>Sandbox: play at your ease</summary>
      <div class="stack">
        <p class="muted">No turns and no secrets. Forage and feed together until everyone is content.</p>
        {chosen && (
          <Choice<string>
            label="Kind of festival"
            hideLabel
            options={options}
            value={chosen}
            onChange={setPreset}
          />
        )}
        <button type="button" class="button moss" disabled={busy} onClick={begin}>
          Open the festival
        </button>
      </div>
    </details>
  );
}
