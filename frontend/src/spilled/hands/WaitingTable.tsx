import { counted, FillTable, listed } from "../../sdk";
import { CardBack } from "../cards/CardBack";
import type { HandsProps } from "../types";
import { Holder } from "./Holder";
import { freePlaces, holderName, roundFrom } from "./holders";
import { Etiquette } from "./RulesDialog";
import "./waiting.css";

/** The table until every place has been taken. */
export function WaitingTable({ table }: { table: HandsProps }) {
  const { state } = table;
  const hosts = state.hands.findIndex(({ seat }) => seat !== null && seat === state.host);

  return (
    <section class="sp-waiting panel stack" aria-label="The table">
      <FillTable table={table} free={freePlaces(state)}>
        <ol class="sp-chairs" aria-label="Places">
          {roundFrom(state, Math.max(0, hosts)).map((place) => {
            const hand = state.hands[place]!;
            return (
              <li key={place} data-free={hand.seat === null || undefined}>
                <span class="sp-fan" role="img" aria-label={counted(hand.critters.length, "card")}>
                  {hand.critters.map((_, slot) => (
                    <CardBack key={slot} />
                  ))}
                </span>
                <span class="sp-holder">
                  <Holder table={table} seat={hand.seat} />
                  <b>{holderName(table, hand)}</b>
                </span>
                <small>
                  {hand.days.length === 1 ? "Day" : "Days"} {listed(hand.days.map(String)) || "all played"}
                </small>
              </li>
            );
          })}
        </ol>
      </FillTable>
      <Etiquette />
    </section>
  );
}
