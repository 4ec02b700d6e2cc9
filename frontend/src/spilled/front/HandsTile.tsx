import { Choice, FormDialog, recall, remember, startRoom, TableTile, VisibilityChoice } from "../../sdk";
import { useState } from "preact/hooks";
import { Portrait } from "../art/Portrait";
import { CardBack } from "../cards/CardBack";
import type { Difficulty } from "../types";
import { HANDS_LEVELS } from "../words/labels";
import { DEFAULT_PACK, PackField } from "./WayToPlay";
import { Panorama } from "./Panorama";
import "./hands-tile.css";

const PLACES = [2, 3, 4].map((value) => ({ value, label: String(value) }));

const deal = (seats: number, difficulty: Difficulty) => ({ mode: "hands", seats, difficulty });

export function HandsTile() {
  return (
    <TableTile
      title="Hands"
      players="2 to 4"
      pitch="One puzzle, and cards that only you can see."
      art={
        <div class="sp-hands-art" aria-hidden="true">
          <Panorama />
          <div class="sp-hands-spread">
            <CardBack />
            <span>
              <Portrait art="penguin" />
            </span>
            <span>
              <Portrait art="frog" />
            </span>
            <CardBack />
            <CardBack />
          </div>
        </div>
      }
      Setup={Setup}
      taste={{ label: "Try it with a bot", begin: () => startRoom("spilled", deal(2, "easy"), undefined, 1) }}
    />
  );
}

function Setup({ onClose }: { onClose(): void }) {
  const [difficulty, setDifficulty] = useState<Difficulty>("easy");
  const [pack, setPack] = useState(DEFAULT_PACK);
  const [seats, setSeats] = useState(
    PLACES.find(({ label }) => label === recall("spilled.places"))?.value ?? 2,
  );

  function submit() {
    remember("spilled.places", String(seats));
    return startRoom("spilled", { ...deal(seats, difficulty), pack });
  }

  return (
    <FormDialog title="Hands with friends" confirm="Set the table" submit={submit} onClose={onClose}>
      <Choice label="Players, with you and any bots" options={PLACES} value={seats} onChange={setSeats} />
      <Choice label="Difficulty" options={HANDS_LEVELS} value={difficulty} onChange={setDifficulty} />
      <PackField value={pack} onChange={setPack} />
      <VisibilityChoice />
    </FormDialog>
  );
}
