import type { Mount, Starter } from "../../sdk/contract";
import { startRoom } from "../../sdk/lib/rooms";
import { Mounted } from "../boards/Mounted";
import type { HostedFront } from "./load";

interface Props {
  front: HostedFront;
  mount: Mount<Starter>;
  class?: string;
}

/** A tile, a card, a record or a page that a game draws itself. */
export function FrontPart({ front: { game, styles }, ...rest }: Props) {
  const start: Starter["start"] = (...choice) => startRoom(game.name, ...choice);
  return <Mounted {...rest} styles={styles} props={() => ({ start })} changes={[]} />;
}
