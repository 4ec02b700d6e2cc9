import { useState } from "preact/hooks";
import { Choice, FormDialog } from "../../shell";
import type { Wire } from "../../shell/game";
import type { State } from "../types";
import { DIFFICULTIES, MODES } from "../words/labels";

interface Props {
  state: State;
  start(options: Wire["SpilledNextOptions"]): Promise<void>;
  onClose(): void;
}

export function NextGameDialog({ state, start, onClose }: Props) {
  const [difficulty, setDifficulty] = useState(state.difficulty ?? "easy");
  const [mode, setMode] = useState(state.mode);
  return (
    <FormDialog
      title="The next game"
      confirm="Deal it"
      submit={() => start({ difficulty, mode })}
      onClose={onClose}
    >
      <Choice label="Difficulty" options={DIFFICULTIES} value={difficulty} onChange={setDifficulty} />
      <Choice label="With friends" options={MODES} value={mode} onChange={setMode} />
    </FormDialog>
  );
}
