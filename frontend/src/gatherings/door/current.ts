import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { usePlayer } from "../../sdk/lib/session";

const STILL_ON_MS = 12 * 3600 * 1000;

export const useGatherings = () =>
  useApi<Wire["ListedGatherings"]>(usePlayer() ? "gatherings" : null).data?.results ?? [];

export const useCurrentGathering = () =>
  useGatherings().find(
    ({ status, updated_at }) => status !== "closed" && Date.now() - updated_at < STILL_ON_MS,
  );
