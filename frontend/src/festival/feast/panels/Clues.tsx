import pin from "icon:pushpin";
import { counted, tamed } from "../../../sdk";
import { PinClue } from "../dialogs/Pin";
import { Holder } from "../scene/pieces";
import { ownPlace, type Action, type ClueCard, type FeastProps } from "../types";
import { holders } from "../words/labels";

/** The viewer's clues, and those that others have pinned. */
export function Clues({ table, send }: { table: FeastProps; send(action: Action): void }) {
  const { state, nameOf } = table;
  const team = state.places.length > 1;
  const cards = [...state.clues, ...state.pinned.filter(({ place }) => place !== state.place)];
  const mayPin = team && state.pins > 0 && ownPlace(table);
  const owner = ownPlace(table) ? "Your" : state.place !== null && `${holders(state, nameOf)(state.place)}’s`;
  const title = owner
    ? `${owner} ${state.clues.length === 1 ? "clue" : "clues"}`
    : team
      ? "Pinned clues"
      : "Clues";

  return (
    <section class="feast-clues" aria-label="Clues">
      <header>
        <h3>{title}</h3>
        {team && (
          <span>
            <img class="feast-icon" src={pin} alt="" /> The team has {counted(state.pins, "pin")} left
          </span>
        )}
      </header>
      <ul>
        {cards.map((card) => (
          <Clue key={`${card.place} ${card.index}`} table={table} card={card} />
        ))}
        {table.eyes === "all" ? (
          <li class="muted">The signs show what all of the clues imply.</li>
        ) : (
          cards.length === 0 && (
            <li class="muted">{owner ? "None: the others hold them all." : "None so far."}</li>
          )
        )}
      </ul>
      {mayPin && <PinClue state={state} send={send} />}
    </section>
  );
}

export function Clue({ table, card }: { table: FeastProps; card: ClueCard }) {
  const holder = holders(table.state, table.nameOf, table.seat)(card.place);
  return (
    <li>
      {table.state.places.length > 1 && <Holder table={table} place={card.place} />}
      <span>{tamed(card.text)}</span>
      {card.pinned && <img class="feast-icon" src={pin} alt={`Pinned by ${holder}`} />}
    </li>
  );
}
