import { useState } from "preact/hooks";
import { client } from "./client";
import { Json } from "./Json";
import { Changed } from "./Problems";
import type { Moment } from "./types";
import { nameOf } from "./words";

const TABS = ["State", "Views", "Facts", "Dice", "Test"] as const;

export function Inspector({ moment }: { moment: Moment }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("State");
  const counts: Record<string, number> = {
    Facts: moment.facts.length,
    Dice: moment.dice.length || moment.draws.length,
  };
  const views = moment.panes.map(({ seat, view }) => [seat === null ? "Spectator" : nameOf(seat), view]);

  return (
    <section class="dev-card dev-inspector" aria-label="Inspector">
      <header>
        {TABS.map((name) => (
          <button key={name} type="button" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name} {counts[name] ? <small>{counts[name]}</small> : null}
          </button>
        ))}
        <span class="muted">after step {moment.step}</span>
      </header>
      <div key={tab} class="dev-scroll" tabIndex={0}>
        {moment.difference && <Changed {...moment.difference} />}
        {tab === "State" && <Json value={moment.state} />}
        {tab === "Views" && <Json value={Object.fromEntries(views)} />}
        {tab === "Facts" && <Json value={moment.facts} />}
        {tab === "Dice" && (
          <Dice key={JSON.stringify([moment.step, moment.dice, moment.draws])} {...moment} />
        )}
        {tab === "Test" && <pre>{moment.test}</pre>}
      </div>
    </section>
  );
}

/** What chance gave in this step, to edit. The rules' `choose` shows only as draws. */
function Dice({ dice, draws }: Moment) {
  const kind = dice.length > 0 ? "dice" : "draws";
  if (draws.length === 0)
    return <p class="muted">This step used no chance. Choose one that did, such as the deal.</p>;

  function load(event: SubmitEvent): void {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("loaded"));
    try {
      void client.run({ do: "load_dice", [kind]: JSON.parse(text) });
    } catch (error) {
      client.refusal.set(`The dice must be a JSON list. ${(error as Error).message}`);
    }
  }

  return (
    <form class="stack dev-dice" onSubmit={load}>
      <label class="field">
        {kind === "dice"
          ? "For each roll, its number. For each shuffle or sample, the items that come first."
          : "For each choose(n), a number. The rules get its remainder after division by n."}
        <textarea
          name="loaded"
          rows={4}
          spellcheck={false}
          defaultValue={JSON.stringify(kind === "dice" ? dice : draws)}
        />
      </label>
      <button class="dev-button strong">Play this step with these</button>
    </form>
  );
}
