import { useState } from "preact/hooks";
import { api, useLoad, type Wire } from "../../sdk";
import { sameMove, type AnyProps, type Move, type Outcome } from "../types";

interface Draft {
  slot: number | null;
  area: number | null;
}

/** The move that this player is putting together. Nobody else sees it. */
export interface Plan extends Draft {
  /** Whether the viewer may choose anything: they are seated at a game in play. */
  enabled: boolean;
  mustWait: boolean;
  /** The whole move, once both halves are chosen. */
  move: Move | null;
  /** What that move, or the one under the pointer, would do. */
  preview: Outcome | null;
  /** What sending the chosen card there would do, or the card in `slot`. */
  outcomeAt(area: number, slot?: number): Outcome | null;
  /** Asks for the previews again. Null unless they failed. */
  retryPreviews: (() => void) | null;
  isOpen(area: number): boolean;
  choose(choice: Partial<Draft>): void;
  pointAt(area: number | null): void;
  clear(): void;
}

const BLANK = { slot: null, area: null, pointed: null };

/** A draft is dropped when `round` changes. By default that is with every change to the board. */
export function usePlan({ state, seat, live, room }: AnyProps, round = state.turn): Plan {
  const enabled = live && seat !== null && state.status === "playing";
  const [saved, save] = useState<Draft & { round: number; pointed: number | null }>({ ...BLANK, round });
  const draft = saved.round === round ? saved : { ...BLANK, round };

  const movable = enabled && state.moves.length > 0;
  const previews = useLoad(`${room} ${movable} ${state.turn}`, async (signal) =>
    movable && room ? api.get<Wire["SpilledPreviews"]>(`spilled/rooms/${room}/previews`, signal) : null,
  );
  const outcomes = previews.data?.turn === state.turn ? previews.data.outcomes : [];
  const outcomeOf = (move: Move | null) => outcomes.find((one) => move && sameMove(one.move, move)) ?? null;

  const mustWait = state.moves[0] === "wait";
  const slot = ("pick" in state ? state.pick : null) ?? draft.slot;
  const moveTo = (area: number | null): Move | null => (slot === null || area === null ? null : [slot, area]);
  const move = mustWait ? "wait" : moveTo(draft.area);

  return {
    enabled,
    mustWait,
    slot,
    area: draft.area,
    move,
    preview: outcomeOf(move ?? moveTo(draft.pointed)),
    outcomeAt: (area, other) => outcomeOf(other === undefined ? moveTo(area) : [other, area]),
    retryPreviews: previews.error && previews.reload,
    isOpen: (area) => state.moves.some((legal) => legal !== "wait" && legal[1] === area),
    choose(choice) {
      if (previews.error) previews.reload();
      save({ ...draft, ...choice });
    },
    pointAt: (pointed) => save({ ...draft, pointed }),
    clear: () => save({ ...BLANK, round }),
  };
}
