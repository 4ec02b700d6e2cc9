import { useState } from "preact/hooks";
import type { Action } from "../sdk/contract";
import { fieldsOf, initialOptions } from "../shell/options/fields";
import { client } from "./client";
import { JsonForm } from "./JsonForm";
import type { Moment, Table } from "./types";
import { nameOf } from "./words";

/** The server fills in the last two. */
const NOT_ASKED = ["type", "secret", "answer"];

/** Sends any action from any seat, whether or not it is legal, and whether or not there is a board. */
export function Composer({ actions, moment }: { actions: Table["actions"]; moment: Moment }) {
  const fieldsFor = (type: string) =>
    fieldsOf(actions[type] ?? null).filter(({ name }) => !NOT_ASKED.includes(name));
  const blank = (type: string): Action => ({ type, ...initialOptions(fieldsFor(type)) });
  const [action, setAction] = useState(() => blank(Object.keys(actions)[0]!));
  const [picks, setPicks] = useState(0);
  const [chosen, setChosen] = useState<number | null>(null);
  const seats = moment.panes.flatMap(({ seat }) => seat ?? []);
  const toMove = moment.panes.find(({ moves }) => moves.length > 0)?.seat;
  const seat = chosen !== null && seats.includes(chosen) ? chosen : (toMove ?? seats[0] ?? 0);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // Only the JSON must be whole: an action that breaks its schema is worth trying too.
    const json = (event.currentTarget as HTMLFormElement).elements.namedItem("json") as HTMLInputElement;
    if (json.reportValidity() && !client.pending.value) void client.run({ do: "act", seat, action });
  }

  function pick(type: string): void {
    setAction(blank(type));
    setPicks(picks + 1);
  }

  return (
    <form class="dev-card dev-composer" aria-label="Try a move" noValidate onSubmit={submit}>
      <header>
        <h2>Try a move</h2>
        <button class="dev-button strong">Send</button>
      </header>
      <div class="dev-scroll">
        <label class="field">
          Seat
          <select value={seat} onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}>
            {seats.map((each) => (
              <option key={each} value={each}>
                {each} · {nameOf(each)}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Action
          <select value={action.type} onChange={({ currentTarget }) => pick(currentTarget.value)}>
            {Object.keys(actions).map((type) => (
              <option key={type}>{type}</option>
            ))}
          </select>
        </label>
        <JsonForm
          key={picks}
          label="As JSON"
          fields={fieldsFor(action.type)}
          value={action}
          onChange={(next) => setAction(next as Action)}
        />
      </div>
    </form>
  );
}
