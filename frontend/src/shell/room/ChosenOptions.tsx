import type { Options } from "../../sdk/contract";
import { variantOf } from "../lib/catalogue";
import { ownEyes, useHistory } from "../live/history";
import { describeChanges, fieldsOf } from "../options/fields";
import type { RoomContext } from "./context";

/** The options that the host changed, so that those who wait know what they are about to play. */
export function ChosenOptions({ table: { room, connection } }: { table: RoomContext }) {
  const { steps } = useHistory(connection, ownEyes(room));
  const setup = (steps[0]?.event.action.setup ?? {}) as Options;
  // A game's `open` may have put content, such as a list of questions, under an option's name.
  const fields = fieldsOf(variantOf(room)?.options ?? null).filter(
    ({ name }) => !(setup[name] instanceof Object),
  );
  const changes = describeChanges(fields, setup);
  return changes ? (
    <p>
      <b>{changes}</b>
    </p>
  ) : null;
}
