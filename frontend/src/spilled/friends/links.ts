import { useEffect } from "preact/hooks";
import type { Wire } from "../../shell/game";
import { handsName } from "../words/labels";
import { capital, longDate } from "../words/names";

export type Challenge = Wire["SpilledChallenge"];

const POLL = 10_000;

export const dealPath = (code: string) => `/deal?code=${code}`;

export function dealName({ places, daily, title, difficulty }: Challenge): string {
  if (places) return handsName(places, difficulty);
  if (daily) return `The daily of ${longDate(daily, "medium")}`;
  return title ?? capital(`${difficulty ?? "custom"} puzzle`);
}

/** Friends finish in rooms of their own, so no socket brings their results. */
export function useFresh(reload: () => void, wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    const refresh = () => document.hidden || reload();
    const timer = setInterval(refresh, POLL);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [wanted]);
}
