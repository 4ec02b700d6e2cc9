import { useState } from "preact/hooks";
import { Choice, FormDialog, recall, remember, type Starter } from "../../sdk";
import type { Deal } from "./Sources";
import { PackField, playable, WayToPlay, type Way } from "./WayToPlay";

const PLACES = [2, 3, 4].map((value) => ({ value, label: String(value) }));

interface Props extends Starter {
  /** What was chosen on the page behind. */
  chosen: Way;
  deal: Deal;
  onDealChange(deal: Deal): void;
  onClose(): void;
}

export function FriendsDialog({ start, chosen, deal, onDealChange, onClose }: Props) {
  const [way, setWay] = useState(playable(chosen));
  const [seats, setSeats] = useState(
    PLACES.find(({ label }) => label === recall("spilled.places"))?.value ?? 2,
  );
  const hands = way.mode === "hands";
  const seed = deal.seed.trim() || undefined;

  function submit() {
    remember("spilled.places", String(seats));
    return start(hands ? "hands" : "puzzle", { ...way, pack: deal.pack, ...(hands ? { seats } : { seed }) });
  }

  return (
    <FormDialog title="Play with friends" confirm="Set the table" submit={submit} onClose={onClose}>
      <WayToPlay way={way} onChange={setWay} />
      {hands && (
        <Choice label="Players, with you and any bots" options={PLACES} value={seats} onChange={setSeats} />
      )}
      <PackField value={deal.pack} onChange={(pack) => onDealChange({ ...deal, pack })} />
      {seed && (
        <p class="muted small">
          {hands ? "Your seed is not used: nobody may know a deal of Hands." : "Your seed deals the puzzle."}
        </p>
      )}
    </FormDialog>
  );
}
