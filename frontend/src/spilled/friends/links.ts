import { useEffect } from "preact/hooks";
import { capitalised, type Wire } from "../../sdk";
import { handsName } from "../words/labels";
import { longDate } from "../words/names";

export type Challenge = Wire["SpilledChallenge"];

const POLL = 10_000;

export const dealPath = (code: string) => `/deal?code=${code}`;

export function dealName({ places, daily, title, difficulty }: Challenge): string {
  if (places) return handsName(places, difficulty);
  if (daily) return `The daily of ${longDate(daily, "medium")}`;
  return title ?? capitalised(`${difficulty ?? "custom"} puzzle`);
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
