import type { ComponentChildren } from "preact";
import { useTask } from "../lib/async";
import { accepted } from "../lib/outcome";
import type { BoardProps } from "../preact";
import { Glyph } from "./Glyph";
import { Refusal } from "./states";
import "./fill-table.css";

interface Props {
  table: BoardProps;
  free: number;
  /** The game's own drawing of its places. */
  children?: ComponentChildren;
}

/** For a game that begins once every place is taken: how many are free, and the ways to fill them. */
export function FillTable({ table, free, children }: Props) {
  const { state, addBot, invite, openTable, nameOf } = table;
  const task = useTask();

  const addBots = (count: number) =>
    task.run(async () => {
      for (let added = 0; addBot && added < count; added += 1) await accepted(addBot());
    });

  return (
    <div class="fill-table stack">
      <div role="status">
        <h2>Waiting for {free === 1 ? "one more player" : `${free} more players`}</h2>
        <p class="muted">
          The game begins when every place is taken.
          {table.live && !addBot && state.host !== null && ` ${nameOf(state.host)} can fill one with a bot.`}
        </p>
      </div>
      {children}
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
      <OpenTableChoice openTable={openTable} run={task.run} />
      <Refusal>{task.error}</Refusal>
    </div>
  );
}

interface ChoiceProps {
  openTable: BoardProps["openTable"];
  run(work: () => Promise<void>): unknown;
}

export function OpenTableChoice({ openTable, run }: ChoiceProps) {
  const setOpen = openTable?.set;
  if (!setOpen) return null;
  return (
    <label class="open-table">
      <input type="checkbox" checked={openTable.open} onChange={() => run(() => setOpen(!openTable.open))} />
      <span>
        <b>Open table:</b> list this game in the lobby, where anyone may take a free place.
      </span>
    </label>
  );
}
