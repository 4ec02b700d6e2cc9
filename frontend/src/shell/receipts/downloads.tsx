import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { apiUrl } from "../../sdk/lib/api";
import type { Room } from "../live/connection";
import { Glyph } from "../../sdk/ui/Glyph";
import type { Receipt } from "./kept";

const PAIRED_MS = 60_000;

const fileName = (room: string) => `${room}.receipt.json`;

/** The attributes of a link to a room's receipt. */
export const receiptLink = (room: string, upTo?: number) => ({
  href: apiUrl(`rooms/${room}/receipt${upTo === undefined ? "" : `?up_to=${upTo}`}`),
  download: fileName(room),
  title: "The server's signature on this log. Keep the two together.",
});

/**
 * A receipt for a later event would fail against a log that was saved a moment before. So call `onSave` as
 * a log is saved, and for a while the link leads to the receipt that goes with it.
 */
export function useReceiptLink(room: Room) {
  const [saved, setSaved] = useState<Room>();
  useEffect(() => {
    const timer = setTimeout(() => setSaved(undefined), PAIRED_MS);
    return () => clearTimeout(timer);
  }, [saved]);
  const link = receiptLink(room.id, saved?.id === room.id ? saved.seq : undefined);
  return { link, onSave: () => setSaved(room) };
}

/** Saves a receipt that this browser holds, without asking the server. */
export function SaveKept({ receipt, children }: { receipt: Receipt; children: ComponentChildren }) {
  const href = `data:application/json,${encodeURIComponent(`${JSON.stringify(receipt)}\n`)}`;
  return (
    <a class="button small" href={href} download={fileName(receipt.room)}>
      <Glyph name="download" /> {children}
    </a>
  );
}
