import { useState } from "preact/hooks";
import { Choice, Glyph, recall, Refusal, remember, useId, useTask, type Starter } from "../../sdk";
import type { Difficulty, Mode } from "../types";
import { DIFFICULTIES, MODES } from "../words/labels";
import "./front.css";
import { FriendsDialog } from "./FriendsDialog";
import { DEFAULT_PACK } from "./WayToPlay";
import { Panorama } from "./Panorama";
import { Sources } from "./Sources";

export default function Start({ start }: Starter) {
  const task = useTask();
  const optionsId = useId();
  const [open, setOpen] = useState(false);
  const [gathering, setGathering] = useState(false);
  const [difficulty, setDifficulty] = useState<Difficulty>(
    DIFFICULTIES.find(({ value }) => value === recall("spilled.difficulty"))?.value ?? "easy",
  );
  const [mode, setMode] = useState<Mode>();
  const [deal, setDeal] = useState({ pack: DEFAULT_PACK, seed: "" });
  const newcomer = !recall("spilled.taught") && !recall("spilled.difficulty");

  const begin = (options: object) => void task.run(() => start("puzzle", { ...options, mode }));

  function dealPuzzle() {
    remember("spilled.difficulty", difficulty);
    begin({ difficulty, pack: deal.pack, seed: deal.seed.trim() || undefined });
  }

  return (
    <div>
      <Panorama />
      <div class="sp-start stack">
        <h2>Spilled Mushrooms</h2>
        <p class="muted">
          You have spilled a delivery across three wild places, and have a week to get it back. Send one
          animal friend a day. Every deal can be won, alone or together.
        </p>
        <div class="row">
          <button type="button" class="button primary large" aria-disabled={task.busy} onClick={dealPuzzle}>
            Deal a puzzle
          </button>
          <button type="button" class="button moss large" onClick={() => setGathering(true)}>
            Play with friends
          </button>
          <button
            type="button"
            class="button quiet small sp-options"
            aria-expanded={open}
            aria-controls={optionsId}
            onClick={() => setOpen(!open)}
          >
            Options <Glyph name="next" />
          </button>
        </div>
        <Refusal>{task.error}</Refusal>
        <Choice
          label="Difficulty"
          hideLabel
          options={DIFFICULTIES}
          value={difficulty}
          onChange={setDifficulty}
        />
        <div id={optionsId} class="stack" hidden={!open}>
          <Choice label="With friends" options={MODES} value={mode ?? "turns"} onChange={setMode} />
          {open && <Sources deal={deal} onChange={setDeal} onDeal={dealPuzzle} begin={begin} />}
        </div>
        {newcomer ? (
          <p>
            New here? <a href="/tutorial">Learn in a minute</a>.
          </p>
        ) : (
          <p>
            Play <a href="/daily">today’s puzzle</a>, or take <a href="/tutorial">the tutorial</a>.
          </p>
        )}
      </div>
      {gathering && (
        <FriendsDialog
          start={start}
          chosen={{ mode: mode ?? "hands", difficulty }}
          deal={deal}
          onDealChange={setDeal}
          onClose={() => setGathering(false)}
        />
      )}
    </div>
  );
}
