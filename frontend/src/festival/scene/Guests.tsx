import { Stool } from "../art/Figure";
import type { Food, Guest, Send, State } from "../types";
import { guestNames } from "../words";
import { GuestCard } from "./GuestCard";

// The table stands in the middle of the first row, so that row always has this many places.
const FIRST_ROW = 4;

interface Props {
  state: State;
  offered: Food;
  /** In a crowd the free stool comes first, as the end of the list is a long way down. */
  crowded: boolean;
  lag: number;
  send: Send;
  onInvite(): void;
  onPickPet(friend: Guest): void;
}

export function Guests({ state, offered, crowded, lag, send, onInvite, onPickPet }: Props) {
  const names = guestNames(state.guests);
  const sendOpenList = state.forages ? null : send;
  const petsToPick = state.features.pets && state.guests.some((guest) => isFree(guest, "animal"));
  const spareStools = Math.max(FIRST_ROW - state.guests.length - (sendOpenList ? 1 : 0), 0);

  function goodbye(guest: Guest, event: MouseEvent) {
    // The button is about to vanish, and the keyboard's place would go with it.
    const place = placeOf(event);
    focusGuest(place.nextElementSibling ?? place.previousElementSibling);
    send?.({ type: "goodbye", guest: guest.id });
  }

  function pickPet(friend: Guest, event: MouseEvent) {
    // The dialog returns focus to where it was, and by then this button is gone.
    focusGuest(placeOf(event));
    onPickPet(friend);
  }

  const invitation = sendOpenList && (
    <li key="invite" class="fest-seat">
      <button type="button" class="fest-feed" aria-keyshortcuts="i" onClick={onInvite}>
        <span class="fest-body">
          <Stool />
        </span>
        <span class="fest-sign">Invite a guest</span>
      </button>
    </li>
  );

  return (
    <ul class="fest-guests" aria-label="Guests">
      {crowded && invitation}
      {withPetsBesideFriends(state.guests).map((guest) => (
        <GuestCard
          key={guest.id}
          state={state}
          guest={guest}
          names={names}
          lag={lag}
          onFeed={send && (() => send({ type: "feed", guest: guest.id, food: offered }))}
          onGoodbye={sendOpenList && ((event) => goodbye(guest, event))}
          onPickPet={send && petsToPick && isFree(guest, "friend") ? (event) => pickPet(guest, event) : null}
        />
      ))}
      {!crowded && invitation}
      {Array.from({ length: spareStools }, (_, index) => (
        <li key={`spare-${index}`} class="fest-seat fest-spare" aria-hidden="true">
          <span class="fest-body">
            <Stool />
          </span>
        </li>
      ))}
    </ul>
  );
}

function placeOf(event: MouseEvent): Element {
  return (event.currentTarget as HTMLElement).closest("li")!;
}

function focusGuest(place: Element | null): void {
  place?.querySelector("button")?.focus({ preventScroll: true });
}

export function isFree(guest: Guest, kind: "friend" | "animal"): boolean {
  return guest.bond === null && (guest.species === null) === (kind === "friend");
}

function withPetsBesideFriends(guests: readonly Guest[]): Guest[] {
  const place = (guest: Guest) =>
    guest.species !== null && guest.bond !== null ? guest.bond + 0.5 : guest.id;
  return guests.toSorted((one, other) => place(one) - place(other));
}
