import { useRef, useState } from "preact/hooks";
import { tamed } from "../../sdk";
import type { Action, Props } from "../types";

export interface DialogProps {
  state: Props["state"];
  act: Props["act"];
  onDone(): void;
}

/** Sends a dialog's action once. The dialog closes if it lands, and stays open with the reason if not. */
export function useSubmit({ act, onDone }: DialogProps) {
  const waiting = useRef(false);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function submit(action: Action) {
    if (waiting.current) return;
    waiting.current = true;
    const outcome = await act(action);
    waiting.current = false;
    if (outcome.ok) onDone();
    else setRefusal(tamed(outcome.detail));
  }

  return { submit, refusal };
}
