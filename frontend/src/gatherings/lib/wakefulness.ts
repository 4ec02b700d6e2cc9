import { useEffect, useState } from "preact/hooks";

/** Keeps the screen on, and says whether it could: browsers allow it only over HTTPS, and on enough battery. */
export function useWakeLock(): boolean {
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | void> = Promise.resolve();
    const request = async () => navigator.wakeLock.request("screen");
    // The browser lets go whenever the page is hidden.
    const hold = () => {
      if (document.hidden) return;
      setRefused(false);
      lock = request().catch(() => setRefused(true));
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock.then((held) => held?.release());
    };
  }, []);
  return !refused;
}
