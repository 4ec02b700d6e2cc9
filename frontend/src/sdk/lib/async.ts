import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, ApiError, explain } from "./api";
import { markPressed } from "./pending";

/** `online` means only that the network is back. We fire `server-back` when a socket reconnects. */
const BACK = ["online", "server-back"];

/** Failed loads are tried again, and no message goes on saying that the server cannot be reached. */
export const noteServerIsBack = () => dispatchEvent(new Event("server-back"));

function whenBack(listener: () => void): () => void {
  for (const event of BACK) addEventListener(event, listener);
  return () => BACK.forEach((event) => removeEventListener(event, listener));
}

const isOutage = (error: unknown) => error instanceof ApiError && (error.status === 0 || error.status > 500);

export interface Loaded<T> {
  data: T | null;
  error: Error | null;
  /** Asks again, and keeps showing the old data meanwhile. */
  reload(): void;
  /** Shows what a change has just been answered with. Any answer that is on its way is out of date. */
  set(data: T): void;
}

/**
 * Runs `load` whenever `key` changes, and again after a failure once the server is back. An answer for an
 * earlier key is never shown.
 */
export function useLoad<T>(key: string, load: (signal: AbortSignal) => Promise<T>): Loaded<T> {
  const [round, setRound] = useState(0);
  const [result, setResult] = useState<{ key: string; data: T | null; error: Error | null } | null>(null);

  useEffect(() => {
    const abort = new AbortController();
    load(abort.signal).then(
      (data) => abort.signal.aborted || setResult({ key, data, error: null }),
      (error) =>
        abort.signal.aborted ||
        setResult((old) => ({ key, data: old?.key === key ? old.data : null, error })),
    );
    return () => abort.abort();
  }, [key, round]);

  const { data, error } = result?.key === key ? result : { data: null, error: null };
  const reload = () => setRound((count) => count + 1);
  const set = (data: T) => {
    setResult({ key, data, error: null });
    reload();
  };

  useLayoutEffect(() => (error ? whenBack(reload) : undefined), [error]);

  return { data, error, reload, set };
}

/** GETs a path, or nothing while it is null. */
export function useApi<T>(path: string | null): Loaded<T> {
  return useLoad(path ?? "", async (signal) =>
    path === null ? null : api.get<T>(path, signal),
  ) as Loaded<T>;
}

export interface Task {
  busy: boolean;
  error: string | null;
  /** Ignored while an earlier one runs, so a double click does the work once. */
  run(work: () => Promise<unknown>): Promise<void>;
}

/** The progress and failure of something that a button starts. The button is marked meanwhile. */
export function useTask(): Task {
  const running = useRef(false);
  const [{ busy, failure }, setState] = useState({ busy: false, failure: null as unknown });
  useLayoutEffect(
    () => (isOutage(failure) ? whenBack(() => setState({ busy: false, failure: null })) : undefined),
    [failure],
  );

  async function run(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, failure: null });
    const failure = await markPressed(work()).then(
      () => null,
      (error: unknown) => (error instanceof ApiError && error.code === "left_queue" ? null : error),
    );
    running.current = false;
    setState({ busy: false, failure });
  }

  return { busy, error: failure === null ? null : explain(failure), run };
}
