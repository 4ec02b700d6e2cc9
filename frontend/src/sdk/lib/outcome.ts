import type { Outcome } from "../contract";
import { ApiError, explain } from "./api";

export const outcomeOf = (request: Promise<unknown>): Promise<Outcome> =>
  request.then(
    () => ({ ok: true }),
    (error) => ({
      ok: false,
      code: error instanceof ApiError ? error.code : "failed",
      detail: explain(error),
    }),
  );

/** Throws the reason for a refusal, so that `useTask` or a `FormDialog` shows it. */
export async function accepted(sent: Promise<Outcome>): Promise<void> {
  const outcome = await sent;
  if (!outcome.ok) throw new Error(outcome.detail);
}
