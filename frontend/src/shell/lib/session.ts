import type { Wire } from "../game";
import { api } from "./api";
import { Store, useStore } from "./store";

const RETRY_MS = 3_000;

export type Player = Wire["Me"];

/** Null for a stranger; undefined until the server has said. */
const player = new Store<Player | null | undefined>(undefined);

export const usePlayer = () => useStore(player);

export const refreshSession = () => adopt(api.get("session"));

/** Finds out who this is, however long the server takes to be there. */
export function learnSession(): void {
  refreshSession().catch(() => setTimeout(learnSession, RETRY_MS));
}

/** Renames the player. A stranger becomes a guest, and a blank name gets a random one. */
export const setName = (name: string) => adopt(api.post("session", { name }));

export const logIn = (login: Wire["Login"]) => adopt(api.post("session/login", login));

export const takeUsername = (login: Wire["Login"]) => adopt(api.post("account", login));

export async function logOut(): Promise<void> {
  await api.delete("session");
  player.set(null);
}

export async function deleteAccount(): Promise<void> {
  await api.delete("account");
  player.set(null);
}

/** Asks the server first, because another tab may have signed in or out. */
export async function ensurePlayer(): Promise<void> {
  await refreshSession();
  if (!player.value) await setName("");
}

async function adopt(reply: Promise<Wire["Session"]>): Promise<void> {
  const next = (await reply).player;
  if (JSON.stringify(next) !== JSON.stringify(player.value)) player.set(next);
}
