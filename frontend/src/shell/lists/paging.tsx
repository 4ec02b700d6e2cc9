import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { Glyph } from "../../sdk/ui/Glyph";

export type Pages = ReturnType<typeof usePages>;

/** One page of a list of rooms. Cursors only lead forwards, so earlier ones are kept for going back. */
export function usePages(path: string, filters: Record<string, string>) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  const list = `${path}?brief=true&${query}`;
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];

  const cursor = cursors.at(-1);
  if (cursor) query.set("cursor", cursor);
  const page = useApi<Wire["ListingPage"]>(`${path}?brief=true&${query}`);
  const next = page.data?.next && new URL(page.data.next, location.href).searchParams.get("cursor");

  return {
    ...page,
    number: cursors.length + 1,
    newer: cursor ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
    older: next ? () => setTrail({ list, cursors: [...cursors, next] }) : undefined,
  };
}

export function Pager({ pages: { number, newer, older } }: { pages: Pages }) {
  const turn = (go?: () => void) => (event: MouseEvent) => {
    if (!go) return;
    go();
    (event.currentTarget as Element).closest("section")?.scrollIntoView();
  };

  if (!newer && !older) return null;
  return (
    <div class="pager">
      <button type="button" class="button small" aria-disabled={!newer} onClick={turn(newer)}>
        <Glyph name="back" /> Newer
      </button>
      <b role="status">Page {number}</b>
      <button type="button" class="button small" aria-disabled={!older} onClick={turn(older)}>
        Older <Glyph name="next" />
      </button>
    </div>
  );
}
