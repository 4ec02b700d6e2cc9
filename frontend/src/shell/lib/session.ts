import type { Wire } from "../game";
import { api, sanctioned } from "./api";
import { Store, useStore } from "./store";

const RETRY_MS = 3_000;

export type Player = Wire["Me"] & Pick<Wire["Session"], "recoverable" | "muted" | "banned">;

/** Null for a stranger; undefined until the server has said. */
const player = new Store<Player | null | undefined>(undefined);

let becoming: Promise<void> | null = null;

export const usePlayer = () => useStore(player);

/** A recovery code, from when it is made until its owner has put it away. */
const recoveryCode = new Store<string | null>(null);

export const useRecoveryCode = () => useStore(recoveryCode);

export const dismissRecoveryCode = () => recoveryCode.set(null);

export const refreshSession = () => adopt(api.get("session"));

sanctioned.subscribe(() => void refreshSession().catch(() => {}));

/** Finds out who this is, however long the server takes to be there. */
export function learnSession(): void {
  refreshSession().catch(() => setTimeout(learnSession, RETRY_MS));
}

/** Renames the player. A stranger becomes a guest, and a blank name gets a random one. */
export const setName = (name: string) => adopt(api.post("session", { name }));

export const logIn = (login: Wire["Login"]) => adopt(api.post("session/login", login));

export const takeUsername = (login: Wire["Login"]) => adopt(api.post("account", login));

export const recover = (recovery: Wire["Recovery"]) => adopt(api.post("session/recover", recovery));

export const renewRecoveryCode = (password: string) => adopt(api.post("account/recovery-code", { password }));

/** One request, so that a refusal leaves neither a new name nor a new guest. */
export async function takeSeat(room: string, invite: string, name: string): Promise<void> {
  await api.post(`rooms/${room}/join`, { invite, name });
  learnSession();
}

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

/** For small, frequent requests: two quick presses make one guest. */
export async function asPlayer<T>(send: () => Promise<T>): Promise<T> {
  if (!player.value) await (becoming ??= ensurePlayer().finally(() => (becoming = null)));
  return send();
}

async function adopt(reply: Promise<Wire["Session"]>): Promise<void> {
  const { player: me, recoverable, recovery_code, muted, banned } = await reply;
  const next = me && { ...me, recoverable, muted, banned };
  if (recovery_code) recoveryCode.set(recovery_code);
  if (JSON.stringify(next) !== JSON.stringify(player.value)) player.set(next);
}
