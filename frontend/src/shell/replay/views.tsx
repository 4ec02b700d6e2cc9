// A game with secrets can be replayed as any seat saw it, as a spectator did, or with nothing hidden.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Eyes, NameOf } from "../../sdk/contract";
import { Choice } from "../../sdk/ui/Choice";

/** Where a replay stands, as a link's query or fragment holds it. */
export function linkedView(query: string, seats: number[]): { at?: number; eyes: Eyes } {
  const link = new URLSearchParams(query);
  const at = link.get("at") ?? "";
  return {
    at: /^\d+$/.test(at) ? Number(at) : undefined,
    eyes: [...seats, "spectator" as const].find((eyes) => String(eyes) === link.get("as")) ?? "all",
  };
}

export const linkTo = (at: number, eyes: Eyes) => `at=${at}${eyes === "all" ? "" : `&as=${eyes}`}`;

export interface Views {
  seats: number[];
  chosen: Eyes;
  choose(eyes: Eyes): void;
}

export function ViewChoice({ seats, chosen, choose, nameOf }: Views & { nameOf: NameOf }) {
  const options: { value: Eyes; label: string }[] = [
    { value: "all", label: "Everything" },
    ...seats.map((seat) => ({ value: seat, label: nameOf(seat) })),
    { value: "spectator", label: "A spectator" },
  ];
  // A link may name a view that lies beyond the edge of the row.
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    row.current!.querySelector(":checked")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, []);
  return (
    <div ref={row} class="view-choice">
      <Choice label="Whose view" hideLabel options={options} value={chosen} onChange={choose} />
    </div>
  );
}
