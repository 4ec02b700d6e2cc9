import { useRef, useState } from "preact/hooks";
import type { Action, AnyProps } from "../types";

type WithoutTurn<One> = One extends Action ? Omit<One, "turn"> : never;

export interface Actions {
  busy: boolean;
  refusal: string | null;
  /** Sends an action for the board on show, and says whether it was accepted. */
  send(action: WithoutTurn<Action>): Promise<boolean>;
  dismiss(): void;
}

/** These mean the same on any board, so they cannot be stale. */
const TIMELESS: Action["type"][] = ["show", "back", "close"];
const STALE = "Someone got there first, so your choice was not used. Here is the board as it is now.";

export function useActions({ act, state }: AnyProps): Actions {
  const sending = useRef(false);
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<{ detail: string; lastTurn: number } | null>(null);

  async function send(action: WithoutTurn<Action>): Promise<boolean> {
    if (sending.current) return false;
    sending.current = true;
    setBusy(true);
    setRefused(null);
    const outcome = await act(TIMELESS.includes(action.type) ? action : { ...action, turn: state.turn });
    sending.current = false;
    setBusy(false);
    if (outcome.ok) return true;
    // A stale move is explained on the board that replaced it.
    const stale = outcome.code === "stale";
    setRefused({ detail: stale ? STALE : outcome.detail, lastTurn: state.turn + (stale ? 1 : 0) });
    return false;
  }

  const refusal = refused && state.turn <= refused.lastTurn ? refused.detail : null;
  return { busy, refusal, send, dismiss: () => setRefused(null) };
}
