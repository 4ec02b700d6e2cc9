import { Avatar } from "../../sdk";
import type { HandsProps } from "../types";

/** The disc of whoever holds a hand. It is decoration: show or label the name too. */
export function Holder({ table: { nameOf }, seat }: { table: HandsProps; seat: number | null }) {
  if (seat === null) return <span class="sp-nobody" aria-hidden="true" />;
  return <Avatar seat={seat} name={nameOf(seat)} />;
}
