// Who this page is playing as. A browser's tabs share their cookies, so that can change behind its back.
import type { Wire } from "../wire";
import { api, believed, doubt, signedIn } from "./api";
import { Store, useStore } from "./store";
import { writes } from "./writes";

const RETRY_MS = 3_000;
const NOBODY = "none";

type Session = Wire["Session"];
export type Player = Wire["Me"] & Pick<Session, "id" | "named" | "recoverable" | "muted" | "banned">;

/** Null for a stranger; undefined until the server has said. */
const player = new Store<Player | null | undefined>(undefined);
const otherGuests = new Store<Wire["KnownGuest"][]>([]);
/** A recovery code, from when it is made until its owner has put it away. */
const recoveryCode = new Store<string | null>(null);

/** Whether the person at the device has said who they are, since arriving at this address. */
export const confirmed = new Store(false);
/** How often the page has found that its player was changed elsewhere, and whether that cost it a write. */
export const caughtUp = new Store({ times: 0, refused: false });

let otherTabs: BroadcastChannel | undefined;
let becoming: Promise<void> | null = null;
let changesMade = 0;

export const usePlayer = () => useStore(player);

/** The guests whom this device remembers, apart from the present player. */
export const useOtherGuests = () => useStore(otherGuests);

export const useRecoveryCode = () => useStore(recoveryCode);

export const dismissRecoveryCode = () => recoveryCode.set(null);

/** Asks the server who this is, and catches up if it is somebody else. */
export async function refreshSession({ refused = false } = {}): Promise<void> {
  const [changes, activity] = [changesMade, writes.activity];
  const session = await api.get<Session>("session");
  const surprise = believed.value !== undefined && believed.value !== tagOf(session);
  if (surprise) await writes.settled(); // one of this page's own may explain it
  if (changes !== changesMade) return;
  if (surprise && activity !== writes.activity) return refreshSession({ refused });
  if (!surprise || believed.value === tagOf(session)) return show(session);

  // This page asked to become a guest, and only the reply was lost.
  const ownDoing = believed.value === NOBODY && writes.inDoubt;
  show(session);
  confirmed.set(ownDoing);
  if (ownDoing) return;
  writes.forget();
  dismissRecoveryCode();
  caughtUp.set({ times: caughtUp.value.times + 1, refused });
}

/** Finds out who this is, however long the server takes to be there. */
export function learnSession(): void {
  refreshSession().catch(() => setTimeout(learnSession, RETRY_MS));
}

/** Learns who this is, and again whenever another tab may have changed that. */
export function followSession(): void {
  otherTabs = new BroadcastChannel("toadstool.session");
  otherTabs.onmessage = () => recheck();
  document.addEventListener("visibilitychange", () => document.hidden || recheck());
  learnSession();
}

/** Renames the player. A stranger becomes a guest, and a blank name gets a random one. */
export const setName = (name: string) => change(api.post("session", { name }));

export const logIn = (login: Wire["BrowserLogin"]) => change(api.post("session/login", login));

export const takeUsername = (login: Wire["Login"]) => change(api.post("account", login));

export const recover = (recovery: Wire["Recovery"]) => change(api.post("session/recover", recovery));

export const renewRecoveryCode = (password: string) =>
  change(api.post("account/recovery-code", { password }));

export const logOut = () => change(api.delete("session"));

export const deleteAccount = (password: string) => change(api.delete("account", { password }));

/** Hands the device to a guest whom it remembers, or with null to somebody new. */
export const switchTo = (guest: number | null) => change(api.post("session/switch", { guest }));

export const forgetGuest = (guest: number) => change(api.post("session/forget", { guest }));

export const claimDeviceLink = (key: string) => change(api.post("session/device/claim", { key }));

/** One request, so that a refusal leaves neither a new name nor a new guest. With no name, theirs stays. */
export async function joinTeam(room: string, invite: string, name?: string): Promise<Wire["Joined"]> {
  const wasStranger = believed.value === NOBODY;
  const joined = await api.post<Wire["Joined"]>(`rooms/${room}/join`, { invite, name, bench: true });
  if (!wasStranger) learnSession(); // signing in does this too
  return joined;
}

/** A stranger becomes a guest. Two quick presses make one. */
export async function ensurePlayer(): Promise<void> {
  if (!player.value) await (becoming ??= becomeGuest().finally(() => (becoming = null)));
}

export async function asPlayer<T>(send: () => Promise<T>): Promise<T> {
  await ensurePlayer();
  return send();
}

async function becomeGuest(): Promise<void> {
  await refreshSession();
  if (!player.value) await setName("");
}

async function change(reply: Promise<Session>): Promise<Player | null> {
  const session = await reply;
  changesMade += 1;
  show(session);
  otherTabs?.postMessage("changed");
  return player.value ?? null;
}

function show(session: Session): void {
  const { player: me, others = [], recovery_code, ...details } = session;
  const next = me && { ...me, ...details };
  believed.set(tagOf(session));
  if (recovery_code) recoveryCode.set(recovery_code);
  if (JSON.stringify(others) !== JSON.stringify(otherGuests.value)) otherGuests.set(others);
  if (JSON.stringify(next) !== JSON.stringify(player.value)) player.set(next);
}

const tagOf = (session: Session) => String(session.id ?? NOBODY);

const recheck = (refused = false) => void refreshSession({ refused }).catch(() => {});

doubt.subscribe(() => recheck(doubt.value === "wrong_player"));

// Any write may sign somebody in, as a first join does.
signedIn.subscribe(() => {
  confirmed.set(true);
  otherTabs?.postMessage("changed");
  learnSession();
});
