import { Glyph, Refusal, useTask } from "../../shell";
import { CardBack } from "../cards/CardBack";
import type { HandsTable } from "../types";
import { counted, listed } from "../words/names";
import { Holder } from "./Holder";
import { freePlaces, holderName, roundFrom } from "./holders";
import { Etiquette } from "./RulesDialog";
import "./waiting.css";

/** The table until every place has been taken. */
export function WaitingTable({ table }: { table: HandsTable }) {
  const { state, addBot, invite, openTable, nameOf } = table;
  const task = useTask();
  const setOpen = openTable?.set;
  const free = freePlaces(state);
  const hosts = state.hands.findIndex(({ seat }) => seat !== null && seat === state.host);

  const addBots = (count: number) =>
    task.run(async () => {
      for (let added = 0; added < count; added += 1) await addBot?.();
    });

  return (
    <section class="sp-waiting panel stack" aria-label="The table">
      <div role="status">
        <h2>Waiting for {free === 1 ? "one more player" : `${free} more players`}</h2>
        <p class="muted">
          The game begins when every place is taken.
          {table.live && !addBot && state.host !== null && ` ${nameOf(state.host)} can fill one with a bot.`}
        </p>
      </div>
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
      {(invite || addBot) && (
        <div class="row">
          {invite && (
            <button type="button" class="button primary" onClick={invite}>
              <Glyph name="link" /> Invite friends
            </button>
          )}
          {addBot && (
            <button type="button" class="button moss" aria-disabled={task.busy} onClick={() => addBots(free)}>
              {free === 1 ? "Play with a bot" : `Play with ${free} bots`}
            </button>
          )}
          {addBot && free > 1 && (
            <button type="button" class="button" aria-disabled={task.busy} onClick={() => addBots(1)}>
              <Glyph name="plus" /> Add a bot
            </button>
          )}
        </div>
      )}
      {setOpen && (
        <label class="sp-open-table">
          <input
            type="checkbox"
            checked={openTable.open}
            onChange={() => task.run(() => setOpen(!openTable.open))}
          />
          <span>
            <b>Open table:</b> anyone in the lobby may take a free place.
          </span>
        </label>
      )}
      <Refusal>{task.error}</Refusal>
      <Etiquette />
    </section>
  );
}
