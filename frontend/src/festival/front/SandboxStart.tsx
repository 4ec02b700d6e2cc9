import { useState } from "preact/hooks";
import { Choice, Refusal, useApi, useTask, type Starter, type Wire } from "../../sdk";

/** Classic, Grand and Challenge. */
export function SandboxStart({ start }: Starter) {
  const task = useTask();
  const [preset, setPreset] = useState<string | null>(null);
  const offers = useApi<Wire["FestivalPresetOffers"]>("festival/presets").data?.results ?? [];
  const options = offers.map(({ key, title, blurb }) => ({ value: key, label: title, hint: blurb }));
  const chosen = preset ?? offers[0]?.key;

  const begin = () => task.run(() => start("sandbox", chosen ? { preset: chosen } : {}));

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
        <button type="button" class="button moss" aria-disabled={task.busy} onClick={begin}>
          Open the festival
        </button>
        <Refusal>{task.error}</Refusal>
      </div>
    </details>
  );
}
