import { Avatar } from "../../shell";
import type { HandsTable } from "../types";

/** The disc of whoever holds a hand. It is decoration: show or label the name too. */
export function Holder({ table: { nameOf }, seat }: { table: HandsTable; seat: number | null }) {
  if (seat === null) return <span class="sp-nobody" aria-hidden="true" />;
  return <Avatar seat={seat} name={nameOf(seat)} />;
}
