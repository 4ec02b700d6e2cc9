import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Whether an element is narrower than `limit` pixels. */
export function useNarrowerThan(element: RefObject<HTMLElement | null>, limit: number): boolean {
  const [narrow, setNarrow] = useState(() => innerWidth < limit);
  useLayoutEffect(() => {
    const measured = element.current!;
    const observer = new ResizeObserver(() => setNarrow(measured.offsetWidth < limit));
    observer.observe(measured);
    return () => observer.disconnect();
  }, [limit]);
  return narrow;
}
