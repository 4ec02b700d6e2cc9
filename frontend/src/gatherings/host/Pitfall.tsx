import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { gatheringPath } from "../../sdk/lib/rooms";
import { counted } from "../../sdk/lib/words";
import { Refusal } from "../../sdk/ui/states";
import type { Gathering, Round } from "../types";

export const usePitfall = ({ id }: Gathering, round: number | null) =>
  useApi<Wire["RoundPitfall"]>(round === null ? null : `gatherings/${id}/rounds/${round}/pitfall`);

/** During the round it is shown only on request, as the host's screen may be projected. */
export function Pitfall({ gathering, round }: { gathering: Gathering; round: Round }) {
  const over = round.ended_at !== null;
  const [asked, setAsked] = useState(over);
  const { data, error, reload } = usePitfall(gathering, asked ? round.number : null);
  const pitfall = data?.pitfall;

  return (
    <>
      {pitfall && (
        <div class="alert ga-pitfall">
          <h3>The commonest mistake</h3>
          <p>
            <b>{pitfall.mistake}</b> {pitfall.rooms.length} of {counted(data.tables, "table")} did that.{" "}
            {pitfall.better}
          </p>
          <a href={gatheringPath(gathering.id, { replay: pitfall.rooms[0]!, at: pitfall.seq })}>
            See the board just before it
          </a>
        </div>
      )}
      {!over && data && !pitfall && <p class="muted">There is no mistake to point to so far.</p>}
      <Refusal>{error && error.message}</Refusal>
      {(!over || error) && (
        <div class="row">
          <button type="button" class="button small" onClick={() => (asked ? reload() : setAsked(true))}>
            {asked ? "Look again" : "Where are they going wrong? (a spoiler)"}
          </button>
        </div>
      )}
    </>
  );
}
