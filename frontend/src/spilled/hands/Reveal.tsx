import { Portrait } from "../art/Portrait";
import { MushroomIcon } from "../art/symbols";
import { CardBack } from "../cards/CardBack";
import type { Critter, HandsState, HandsProps } from "../types";
import { critterFace } from "../words/names";
import { Holder } from "./Holder";
import { holderName } from "./holders";

/** The whole deal, face up. `turning` turns the cards over in the order in which they were dealt. */
export function Reveal({ table, turning }: { table: HandsProps; turning: boolean }) {
  const { state } = table;
  return (
    <ul class="sp-reveal" aria-label="Every hand" data-turning={turning || undefined}>
      {state.hands.map((hand, place) => (
        <li key={place}>
          <p class="sp-holder">
            <Holder table={table} seat={hand.seat} />
            <b>{holderName(table, hand)}</b>
          </p>
          <ul>
            {hand.played.map(({ critter, day }) => (
              <Dealt key={critter.id} state={state} critter={critter} day={day} />
            ))}
            {hand.critters.map(
              (critter) => critter && <Dealt key={critter.id} state={state} critter={critter} />,
            )}
          </ul>
        </li>
      ))}
    </ul>
  );
}

function Dealt({ state, critter, day }: { state: HandsState; critter: Critter; day?: number }) {
  const face = critterFace(state.cards, critter.kind);
  const haul = state.hauls.find(({ id }) => id === critter.id)?.mushrooms;
  return (
    <li class="sp-dealt" style={{ "--order": String(critter.id) }} data-kept={day === undefined || undefined}>
      <span title={face.text.join(" ")}>
        <Portrait art={face.art} />
        <b>{face.name}</b>
        <small>{day === undefined ? "Never played" : `Day ${day}`}</small>
        {haul !== undefined && (
          <span>
            <span class="sr-only">gathered </span>
            <MushroomIcon />
            {haul}
          </span>
        )}
      </span>
      <CardBack />
    </li>
  );
}
