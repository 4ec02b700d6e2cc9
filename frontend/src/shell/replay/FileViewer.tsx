import { useMemo, useState } from "preact/hooks";
import type { Eyes } from "../../sdk/contract";
import type { Wire } from "../../sdk/wire";
import { unwind } from "./reel";
import { Viewer, type ViewerProps } from "./Viewer";
import { linkedView, linkTo } from "./views";

export type Reels = Pick<Wire["CheckedLog"], "reel" | "by_seat" | "as_spectator">;

type Props = Pick<ViewerProps, "title" | "board" | "players" | "notice" | "audit" | "tools"> & { log: Reels };

/** The replay of a log that is wholly in memory. The moment and the view are kept in the address's fragment. */
export function FileViewer({ log, ...props }: Props) {
  const seats = [...(log.by_seat ?? []).keys()];
  const linked = linkedView(location.hash.slice(1), seats);
  const [chosen, choose] = useState(seats.length > 0 ? linked.eyes : "all");
  const steps = useMemo(() => unwind(reelFor(log, chosen)), [log, chosen]);
  return (
    <Viewer
      {...props}
      room={null}
      steps={steps}
      eyes={chosen}
      views={seats.length > 0 ? { seats, chosen, choose } : undefined}
      start={linked.at}
      onRest={(seq) => history.replaceState(history.state, "", `#${linkTo(seq, chosen)}`)}
    />
  );
}

function reelFor({ reel, by_seat, as_spectator }: Reels, eyes: Eyes): Wire["Still"][] {
  if (eyes === "all") return reel;
  const changes = eyes === "spectator" ? as_spectator! : by_seat![eyes]!;
  return reel.map(({ event }, index) => ({ event, changes: changes[index]! }));
}
