import { useState } from "preact/hooks";
import { FormDialog, type Wire } from "../../sdk";
import { WayToPlay, type Way } from "../front/WayToPlay";
import type { AnyState } from "../types";

interface Props {
  state: AnyState;
  start(options: Wire["SpilledNextOptions"]): Promise<void>;
  onClose(): void;
}

export function NextGameDialog({ state, start, onClose }: Props) {
  const [way, setWay] = useState<Way>({ mode: state.mode, difficulty: state.difficulty ?? "easy" });
  return (
    <FormDialog title="The next game" confirm="Deal it" submit={() => start(way)} onClose={onClose}>
      <WayToPlay way={way} onChange={setWay} />
    </FormDialog>
  );
}
