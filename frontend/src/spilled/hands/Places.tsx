import { counted, Dialog, Glyph, listed } from "../../sdk";
import { Portrait } from "../art/Portrait";
import { CritterCard } from "../cards/Card";
import { CardBack } from "../cards/CardBack";
import type { Critter, HandsState, HandsProps } from "../types";
import { critterFace, critterName } from "../words/names";
import { Holder } from "./Holder";
import { holderName, placeOn, roundFrom, type Holding } from "./holders";
import "./places.css";

interface Props {
  table: HandsProps;
  /** The id of the card that has just left a hand. */
  played: number | undefined;
  onOpen(place: number): void;
}

/** Every hand but the viewer's, in the order in which they play after it. */
export function Places({ table, played, onOpen }: Props) {
  const { state } = table;
  const others = roundFrom(state, state.place ?? 0).filter((place) => place !== state.place);
  return (
    <ul class="sp-others" aria-label={state.place === null ? "The hands" : "The other hands"}>
      {others.map((place) => {
        const hand = state.hands[place]!;
        const today = place === placeOn(state, state.day);
        return (
          <li key={place}>
            <button type="button" data-today={today || undefined} onClick={() => onOpen(place)}>
              <span class="sp-holder">
                <Holder table={table} seat={hand.seat} />
                <b>{holderName(table, hand)}</b>
                {hand.away && <small>away</small>}
              </span>
              <span class="sr-only">: {handInWords(state, hand)}</span>
              <span class="sp-held" aria-hidden="true">
                {hand.critters.map((critter, slot) => (
                  <SmallCard key={slot} state={state} critter={critter} gone={critter?.id === played} />
                ))}
                {hand.can_show && (
                  <span class="sp-can-show" title="Can still show a card">
                    <Glyph name="eye" />
                  </span>
                )}
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function SmallCard({ state, critter, gone }: { state: HandsState; critter: Critter | null; gone: boolean }) {
  if (!critter) return <CardBack />;
  if (gone) return <span class="sp-small-card" data-gone />;
  const face = critterFace(state.cards, critter.kind);
  return (
    <span class="sp-small-card" title={face.name}>
      <span data-critter={critter.id}>
        <Portrait art={face.art} />
      </span>
    </span>
  );
}

function handInWords(state: HandsState, { critters, days, can_show }: Holding): string {
  const seen = critters.flatMap((critter) => (critter ? critterName(state, critter) : []));
  const hidden = critters.length - seen.length;
  const cards = listed([...seen, ...(hidden > 0 ? [counted(hidden, "hidden card")] : [])]);
  const when = days.map((day) => (day === state.day ? "today" : `on day ${day}`));
  return [
    `Holds ${cards || "nothing"}.`,
    days.length > 0 ? `Plays ${listed(when)}.` : "Has no day left.",
    ...(can_show ? ["Can still show a card."] : []),
  ].join(" ");
}

export function PlaceDialog({
  table,
  place,
  onClose,
}: {
  table: HandsProps;
  place: number;
  onClose(): void;
}) {
  const { state, nameOf } = table;
  const hand = state.hands[place]!;
  return (
    <Dialog title={hand.seat === null ? "A free place" : `${nameOf(hand.seat)}’s hand`} onClose={onClose}>
      <p>{handInWords(state, hand)}</p>
      <div class="sp-spread">
        {hand.critters.map(
          (critter) =>
            critter && <CritterCard key={critter.id} face={critterFace(state.cards, critter.kind)} />,
        )}
      </div>
      {hand.played.length > 0 && (
        <p class="muted small">
          Played{" "}
          {listed(hand.played.map(({ critter, day }) => `${critterName(state, critter)} on day ${day}`))}.
        </p>
      )}
    </Dialog>
  );
}
