import { useState } from "preact/hooks";
import { NameField } from "../../shell/account/NameField";
import { type Loaded, useTask } from "../../sdk/lib/async";
import { counted } from "../../sdk/lib/words";
import { Avatar } from "../../sdk/ui/Avatar";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { ask, join } from "../lib/requests";
import { figure } from "../lib/words";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering, HostDesk } from "../types";
import { MemberDialog } from "./MemberDialog";

const SEARCH_FROM = 12;

interface Props {
  gathering: Gathering;
  desk: Loaded<HostDesk>;
  labelOf(member: number): string;
}

export function People({ gathering, desk, labelOf, showsLabels }: Props & { showsLabels: boolean }) {
  const { status, round, players, standings, you } = gathering;
  const [search, setSearch] = useState("");
  const [chosen, choose] = useState<number | null>(null);
  const members = new Map(gathering.members.map((one) => [one.member, one]));
  const people = desk.data?.people ?? [];
  const erased = new Set(people.filter((one) => one.status === "erased").map(({ member }) => member));
  // One who left without a score is in no standings, but may still hold a name from the class list.
  const ranked = new Set(standings.map(({ member }) => member));
  const gone = people.filter(
    ({ member, status, label }) => status === "left" && label && !ranked.has(member),
  );
  const listed = [...standings, ...gone.map((one) => ({ ...one, rank: null }))];
  const managed = listed.find(({ member }) => member === chosen);
  const found = listed.filter(({ member, name }) =>
    `${name} ${labelOf(member)}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const open = status !== "closed";

  function noteOn(number: number): string {
    const member = members.get(number);
    if (!member?.plays) return "left";
    const atTable = status === "playing" && member.table !== null && gathering.latest!.table_size > 1;
    return [
      number === you.member && "you",
      atTable && `table ${member.table}`,
      member.waiting && "waiting",
      open && !member.here && (status === "playing" && member.table === null ? "away, sitting out" : "away"),
    ]
      .filter(Boolean)
      .join(" · ");
  }

  return (
    <section class="panel stack" aria-labelledby="people-title">
      <h2 id="people-title">{counted(players, "player")}</h2>
      {listed.length === 0 && <p class="muted">Names appear here as people join.</p>}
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
                {labelOf(member) && (
                  <small class="ga-label" dir="auto">
                    {labelOf(member)}
                  </small>
                )}
              </span>
              {round > 0 && <b class="ga-figure">{figure(points)}</b>}
              {!erased.has(member) && (
                <button
                  type="button"
                  class="button quiet round small"
                  aria-label={`Manage ${name}`}
                  title={gathering.class_mode ? "Label, move or remove" : "Rename, move or remove"}
                  onClick={() => choose(member)}
                >
                  <Glyph name="pencil" />
                </button>
              )}
            </li>
          ))}
        </ol>
      )}
      <Removed gathering={gathering} desk={desk} labelOf={labelOf} />
      {open && <OwnPart gathering={gathering} />}
      {managed && (
        <MemberDialog
          gathering={gathering}
          desk={desk}
          standing={managed}
          showsLabels={showsLabels}
          onClose={() => choose(null)}
        />
      )}
    </section>
  );
}

function Removed({ gathering, desk, labelOf }: Props) {
  const task = useTask();
  const removed = desk.data?.people.filter(({ status }) => status === "removed") ?? [];
  const restore = (member: number) =>
    task.run(() => ask(gathering, `members/${member}/restore`).then(desk.reload));
  if (removed.length === 0) return null;
  return (
    <>
      <h3 id="removed-title">Removed</h3>
      <ul class="ga-people" aria-labelledby="removed-title">
        {removed.map(({ member, name, points }) => (
          <li key={member}>
            <span class="ga-person">
              <bdi>{name}</bdi> <small class="muted">{counted(points, "point")}</small>
              {labelOf(member) && (
                <small class="ga-label" dir="auto">
                  {labelOf(member)}
                </small>
              )}
            </span>
            {gathering.status !== "closed" && (
              <button
                type="button"
                class="button small"
                aria-label={`Restore ${name}`}
                aria-disabled={task.busy}
                onClick={() => restore(member)}
              >
                Restore
              </button>
            )}
          </li>
        ))}
      </ul>
      <Refusal>{task.error}</Refusal>
    </>
  );
}

function OwnPart({ gathering }: { gathering: Gathering }) {
  const { code, class_mode, you } = gathering;
  const task = useTask();
  if (you.plays) {
    return (
      <>
        <TaskButton class="button small" task={task} work={() => ask(gathering, "leave")}>
          Stop playing, and only host
        </TaskButton>
        <Refusal>{task.error}</Refusal>
      </>
    );
  }
  // A host without a table can watch them all, so has seen too much to play this round.
  if (!code || gathering.status === "playing") return null;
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
