// The newest receipt of each game that this browser has shown, unless the log has contradicted an older one.
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { recall, remember } from "../../sdk/lib/preferences";

export const MAX_KEPT = 200;

export type Receipt = Wire["Receipt"];

export interface Kept {
  receipt: Receipt;
  game: string;
  /** Receipts that an earlier release kept have none. */
  title?: string;
  /** When it was kept, in milliseconds since 1970. */
  at: number;
  played: boolean;
  contradicted?: "cut_short" | "rewritten";
}

/** Newest first. They are read afresh each time, as another tab may have changed them. */
export function allKept(): Kept[] {
  try {
    return (JSON.parse(recall("receipts") ?? "[]") as Kept[]).filter((kept) => kept?.receipt);
  } catch {
    return [];
  }
}

export const keptFor = (room: string) => allKept().find(({ receipt }) => receipt.room === room);

export function forget(room: string): void {
  remember("receipts", JSON.stringify(allBut(room)));
}

/** Replaces the kept receipt with a newer one, but only if the log still contains the old one's hash. */
export async function renew(room: string, game: string, seated: boolean, title?: string): Promise<Kept> {
  // Read the kept receipt first, so that an honest server's reply cannot be older than it.
  const old = keptFor(room);
  const receipt = await api.get<Receipt>(`rooms/${room}/receipt`);
  const contradicted = old && (await contradiction(old.receipt, receipt));
  if (contradicted) return keep({ ...old, contradicted });
  const meanwhile = keptFor(room);
  if (meanwhile && meanwhile.receipt.seq > receipt.seq) return meanwhile;
  const played = seated || Boolean(old?.played);
  return keep({ receipt, game, title, at: Date.now(), played });
}

async function contradiction(old: Receipt, now: Receipt): Promise<Kept["contradicted"]> {
  if (now.seq < old.seq) return "cut_short";
  const then = now.seq > old.seq ? await api.get<Receipt>(`rooms/${old.room}/receipt?up_to=${old.seq}`) : now;
  return then.head === old.head ? undefined : "rewritten";
}

/** When there are too many, drop watched games first, oldest first, and contradicted receipts last. */
function keep(kept: Kept): Kept {
  const others = allBut(kept.receipt.room);
  const worth = ({ contradicted, played }: Kept) => (contradicted ? 2 : Number(played));
  if (others.length >= MAX_KEPT) {
    const worths = others.map(worth);
    others.splice(worths.lastIndexOf(Math.min(...worths)), 1);
  }
  remember("receipts", JSON.stringify([kept, ...others]));
  return kept;
}

const allBut = (room: string) => allKept().filter(({ receipt }) => receipt.room !== room);
