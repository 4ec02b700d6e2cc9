import { useState } from "preact/hooks";
import { Choice, FormDialog, recall, remember } from "../../shell";
import type { StartProps } from "../../shell/game";
import { WayToPlay, type Way } from "./WayToPlay";

const PLACES = [2, 3, 4].map((value) => ({ value, label: String(value) }));

export function FriendsDialog({ start, onClose }: Pick<StartProps, "start"> & { onClose(): void }) {
  const [way, setWay] = useState<Way>({ mode: "hands", difficulty: "easy" });
  const [seats, setSeats] = useState(
    PLACES.find(({ label }) => label === recall("spilled.places"))?.value ?? 2,
  );
  const hands = way.mode === "hands";

  function deal() {
    remember("spilled.places", String(seats));
    return start({ ...way, seats: hands ? seats : undefined });
  }

  return (
    <FormDialog title="Play with friends" confirm="Set the table" submit={deal} onClose={onClose}>
      <WayToPlay way={way} onChange={setWay} />
      {hands && (
        <Choice label="Players, with you and any bots" options={PLACES} value={seats} onChange={setSeats} />
      )}
    </FormDialog>
  );
}
