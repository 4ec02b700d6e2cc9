import { useState } from "preact/hooks";
import { NameField } from "../../shell/account/NameField";
import { useTask } from "../../shell/lib/async";
import { count } from "../../shell/lib/words";
import { Avatar } from "../../shell/ui/Avatar";
import { FormDialog } from "../../shell/ui/FormDialog";
import { Glyph } from "../../shell/ui/Glyph";
import { Refusal } from "../../shell/ui/states";
import { ask, join } from "../lib/requests";
import { figure } from "../lib/words";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering } from "../types";
import { MemberDialog } from "./MemberDialog";

const SEARCH_FROM = 12;

export function People({ gathering }: { gathering: Gathering }) {
  const { status, round, players, standings, you } = gathering;
  const [search, setSearch] = useState("");
  const [chosen, choose] = useState<number | null>(null);
  const members = new Map(gathering.members.map((one) => [one.member, one]));
  const managed = chosen === null ? undefined : members.get(chosen);
  const found = standings.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const open = status !== "closed";

  function noteOn(number: number): string {
    const member = members.get(number);
    if (!member?.plays) return "left";
    const atTable = status === "playing" && member.table !== null && gathering.latest!.table_size > 1;
    return [
      number === you.member && "you",
      atTable && `table ${member.table}`,
      open && !member.here && "away",
    ]
      .filter(Boolean)
      .join(" · ");
  }

  return (
    <section class="panel stack" aria-labelledby="people-title">
      <h2 id="people-title">{count(players, "player")}</h2>
      {standings.length === 0 && <p class="muted">Names appear here as people join.</p>}
      {(standings.length >= SEARCH_FROM || search) && (
        <input
          class="input"
          type="search"
          aria-label="Find a player"
          placeholder="Find a player"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      {found.length > 0 && (
        <ol class="ga-people" aria-label="Players" tabIndex={0}>
          {found.map(({ member, name, points, rank }) => (
            <li key={member}>
              {round > 0 && <span class="ga-rank">{rank}</span>}
              <Avatar seat={member} name={name} />
              <span class="ga-person">
                <bdi>{name}</bdi> <small class="muted">{noteOn(member)}</small>
              </span>
              {round > 0 && <b class="ga-figure">{figure(points)}</b>}
              {open && members.has(member) && (
                <button
                  type="button"
                  class="button quiet round small"
                  aria-label={`Manage ${name}`}
                  title="Rename, move or remove"
                  onClick={() => choose(member)}
                >
                  <Glyph name="pencil" />
                </button>
              )}
            </li>
          ))}
        </ol>
      )}
      {open && <OwnPart gathering={gathering} />}
      {managed && <MemberDialog gathering={gathering} member={managed} onClose={() => choose(null)} />}
    </section>
  );
}

function OwnPart({ gathering }: { gathering: Gathering }) {
  const { code, class_mode, you } = gathering;
  const task = useTask();
  if (you.plays) {
    return (
      <>
        <button
          type="button"
          class="button small"
          aria-disabled={task.busy}
          onClick={() => task.run(() => ask(gathering, "leave"))}
        >
          Stop playing, and only host
        </button>
        <Refusal>{task.error}</Refusal>
      </>
    );
  }
  if (!code) return null;
  return (
    <DialogButton label="Play too">
      {(close) => (
        <FormDialog
          title="Play too"
          confirm="Join in"
          submit={(field) => join(code, class_mode ? undefined : field("name"))}
          onClose={close}
        >
          <p>This page will take you to your table like everyone else. You go on hosting.</p>
          {!class_mode && <NameField />}
        </FormDialog>
      )}
    </DialogButton>
  );
}
