import type { Wire } from "../../shell/game";
import { useApi } from "../../shell/lib/async";
import { gatheringPath } from "../../shell/lib/rooms";
import { usePlayer } from "../../shell/lib/session";
import { CodeBox } from "./CodeBox";

const STILL_ON_MS = 12 * 3600 * 1000;

export const useGatherings = () =>
  useApi<Wire["ListedGatherings"]>(usePlayer() ? "gatherings" : null).data?.results ?? [];

/** The ways into a gathering, for the home page. */
export function Doorstep() {
  const current = useGatherings().find(
    ({ status, updated_at }) => status !== "closed" && Date.now() - updated_at < STILL_ON_MS,
  );
  return (
    <div class="ga-doorstep">
      <CodeBox />
      <a href="/gather">Host a class or a party</a>
      {current && (
        <a class="button small" href={gatheringPath(current.id)}>
          <span>
            Back to <bdi>{current.title}</bdi>
          </span>
        </a>
      )}
    </div>
  );
}
