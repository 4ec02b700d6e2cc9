import { useState } from "preact/hooks";
import { Dialog } from "../sdk/ui/Dialog";
import { Refusal } from "../sdk/ui/states";
import type { Wire } from "../sdk/wire";
import { fieldsOf, initialOptions } from "../shell/options/fields";
import { client } from "./client";
import { JsonForm } from "./JsonForm";
import type { NewGame } from "./types";

type Variant = Wire["InstalledVariant"];

interface Props {
  game: Wire["InstalledGame"];
  last: NewGame | null;
  onClose(): void;
}

const fieldsFor = (variant: Variant) => fieldsOf(variant.options).filter(({ name }) => name !== "seats");

export function NewGameDialog({ game: { variants }, last, onClose }: Props) {
  const fresh = (variant: Variant, seed: number): NewGame => ({
    variant: variant.name,
    options: initialOptions(fieldsFor(variant).filter(({ required }) => required)),
    players: variant.players.usual,
    seed,
  });
  const named = (name: string) => variants.find((each) => each.name === name) ?? variants[0]!;
  const [draft, setDraft] = useState(last ?? fresh(variants[0]!, 1));
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const variant = named(draft.variant);

  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const outcome = await client.send({ ...draft, do: "new" });
    setBusy(false);
    if (outcome.ok) onClose();
    else setRefusal(outcome.detail);
  }

  const number = (label: string, name: "players" | "seed", min: number, max: number) => (
    <label class="field">
      {label}
      <input
        key={variant.name}
        type="number"
        required
        {...{ min, max }}
        defaultValue={String(draft[name])}
        onInput={({ currentTarget }) => setDraft({ ...draft, [name]: currentTarget.valueAsNumber })}
      />
    </label>
  );

  return (
    <Dialog title="New game" onClose={onClose}>
      <form class="stack" onSubmit={start}>
        {variants.length > 1 && (
          <label class="field">
            Variant
            <select
              value={variant.name}
              onChange={({ currentTarget }) => setDraft(fresh(named(currentTarget.value), draft.seed))}
            >
              {variants.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          </label>
        )}
        <div class="dev-pair">
          {number("Players", "players", variant.players.least, variant.players.most)}
          {number("Seed", "seed", 0, Number.MAX_SAFE_INTEGER)}
        </div>
        <JsonForm
          key={variant.name}
          label="Options as JSON"
          fields={fieldsFor(variant)}
          value={draft.options}
          onChange={(options) => setDraft({ ...draft, options })}
        />
        <Refusal>{refusal}</Refusal>
        <button class="button primary" aria-disabled={busy}>
          {busy ? "Dealing…" : "Start"}
        </button>
      </form>
    </Dialog>
  );
}
