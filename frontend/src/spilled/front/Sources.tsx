import { useState } from "preact/hooks";
import { Failure, Loading, useApi, type Wire } from "../../sdk";
import { PackSelect } from "./WayToPlay";
import { Upload } from "./Upload";

export interface Deal {
  pack: string;
  seed: string;
}

interface Props {
  deal: Deal;
  onChange(deal: Deal): void;
  onDeal(): void;
  begin(options: object): void;
}

/** Where a puzzle can come from: a pack and a seed, the authored ones, or a file. */
export function Sources({ deal, onChange, onDeal, begin }: Props) {
  const collection = useApi<Wire["SpilledCollection"]>("spilled/cards");
  const library = useApi<Wire["SpilledLibrary"]>("spilled/puzzles");
  const [chosen, setChosen] = useState<string | null>(null);

  const failed = [collection, library].find(({ error }) => error);
  if (failed?.error) return <Failure error={failed.error} retry={failed.reload} />;
  if (!collection.data || !library.data) return <Loading />;

  const { packs } = collection.data;
  const { puzzles, max_upload_bytes } = library.data;
  const authored = chosen ?? puzzles[0]?.slug;
  const pack = packs.find(({ id }) => id === deal.pack);

  function submit(event: Event) {
    event.preventDefault();
    onDeal();
  }

  return (
    <>
      <form class="sp-fields" onSubmit={submit}>
        <PackSelect packs={packs} value={deal.pack} onChange={(pack) => onChange({ ...deal, pack })} />
        <label class="field">
          Seed
          <input
            value={deal.seed}
            placeholder="Random"
            autocomplete="off"
            onInput={(event) => onChange({ ...deal, seed: event.currentTarget.value })}
          />
        </label>
        <button class="button">Deal</button>
        <p class="muted small">{pack?.description} The same seed deals the same puzzle.</p>
      </form>
      {authored && (
        <div class="sp-fields">
          <label class="field">
            Or a ready-made puzzle
            <select value={authored} onChange={(event) => setChosen(event.currentTarget.value)}>
              {puzzles.map(({ slug, title, difficulty }) => (
                <option key={slug} value={slug}>
                  {title} ({difficulty})
                </option>
              ))}
            </select>
          </label>
          <button type="button" class="button" onClick={() => begin({ authored })}>
            Play it
          </button>
        </div>
      )}
      <Upload limit={max_upload_bytes} begin={begin} />
    </>
  );
}
