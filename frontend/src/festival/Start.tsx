import { useState } from "preact/hooks";
import { Choice, useApi } from "../shell";
import type { StartProps, Wire } from "../shell/game";
import { Vignette } from "./art/Vignette";
import "./styles/start.css";

export function Start({ start, busy }: StartProps) {
  const [preset, setPreset] = useState<string | null>(null);
  const offers = useApi<Wire["FestivalPresetOffers"]>("festival/presets").data?.results ?? [];
  const options = offers.map(({ key, title, blurb }) => ({ value: key, label: title, hint: blurb }));
  const chosen = preset ?? offers[0]?.key;

  // The shell shows why a start failed.
  const begin = () => start(chosen ? { preset: chosen } : {}).catch(() => undefined);

  return (
    <div class="fest-start">
      <Vignette faces={[0, 2, 3, 1]} foods={["mushroom", "mushroom", "berry", "mushroom", "berry"]} />
      <div class="fest-start-body stack">
        <h2>Mushroom Festival</h2>
        <p class="muted">
          One table, hungry guests and no turns. Forage and feed together until everyone is content.
        </p>
        <button type="button" class="button primary large" disabled={busy} onClick={begin}>
          Open the festival
        </button>
        {chosen && (
          <Choice<string>
            label="Kind of festival"
            hideLabel
            options={options}
            value={chosen}
            onChange={setPreset}
          />
        )}
      </div>
    </div>
  );
}
