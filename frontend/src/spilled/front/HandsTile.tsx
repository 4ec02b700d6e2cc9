import { Choice, FormDialog, GameTile, recall, remember, VisibilityChoice, type Starter } from "../../sdk";
import { useState } from "preact/hooks";
import { Portrait } from "../art/Portrait";
import { CardBack } from "../cards/CardBack";
import type { Difficulty } from "../types";
import { HANDS_LEVELS } from "../words/labels";
import { DEFAULT_PACK, PackField } from "./WayToPlay";
import { Panorama } from "./Panorama";
import "./hands-tile.css";

const PLACES = [2, 3, 4].map((value) => ({ value, label: String(value) }));

export function HandsTile({ start }: Starter) {
  return (
    <GameTile
      title="Hands"
      players={{ least: 2, most: 4 }}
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
      ways={[
        { label: "Play with friends", dialog: (close) => <Setup start={start} onClose={close} /> },
        { label: "Try it with a bot", begin: () => start("hands", { seats: 2, difficulty: "easy" }, 1) },
      ]}
    />
  );
}

function Setup({ start, onClose }: Starter & { onClose(): void }) {
  const [difficulty, setDifficulty] = useState<Difficulty>("easy");
  const [pack, setPack] = useState(DEFAULT_PACK);
  const [seats, setSeats] = useState(
    PLACES.find(({ label }) => label === recall("spilled.places"))?.value ?? 2,
  );

  function submit() {
    remember("spilled.places", String(seats));
    return start("hands", { seats, difficulty, pack });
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
