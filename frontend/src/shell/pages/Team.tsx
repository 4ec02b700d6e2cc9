import leaves from "icon:fallen-leaf";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../sdk/lib/api";
import { useApi, useTask } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { enterRoom } from "../../sdk/lib/rooms";
import { usePlayer } from "../../sdk/lib/session";
import { counted } from "../../sdk/lib/words";
import { Pager, usePages } from "../lists/paging";
import { RoomGrid } from "../lists/RoomGrid";
import { RowButton } from "../room/RowButton";
import NextGameDialog from "../team/NextGameDialog";
import { RemoveDialog } from "../team/RemoveDialog";
import { leaveTeam, removeMember, type Team } from "../team/requests";
import { Avatar } from "../../sdk/ui/Avatar";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { LinkField } from "../ui/LinkField";
import { Failure, Loading, Notice, Refusal } from "../../sdk/ui/states";
import { shareUrl } from "../../sdk/lib/sharing";
import { LocalLinks } from "../room/LocalLinks";
import "../room/side.css";
import "../team/team.css";

const REFRESH_MS = 10_000;

export default function TeamPage({ id }: { id: string }) {
  useTitle("Your team");
  const player = usePlayer();
  const { data: team, error, reload, set } = useApi<Team>(player ? `teams/${id}` : null);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  if (player === null || (error instanceof ApiError && error.status === 404)) return <Outsider />;
  if (!team) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  return (
    <div class="team-page">
      <header class="page-head">
        <h1>Your team</h1>
        <p class="muted">
          {team.games === 0
            ? "No game finished yet."
            : `${counted(team.games, "game")} finished${isRivalry(team) && !team.won ? "" : `, ${team.won} won`}.`}
        </p>
      </header>
      <div class="team-panels">
        <WhatNext team={team} />
        <Members team={team} onChange={set} />
      </div>
      <Games key={`${team.room} ${team.playing}`} team={team} />
    </div>
  );
}

/** Somebody has won a game that others lost. */
const isRivalry = ({ members, won }: Team) => members.some(({ wins = 0 }) => wins > won);

function WhatNext({ team }: { team: Team }) {
  const task = useTask();
  const [picking, setPicking] = useState(false);
  const go = (route: string) => () => task.run(() => enterRoom(`rooms/${team.room}/${route}`));
  return (
    <section class="panel stack" aria-label="What next">
      <h2>{team.playing ? "A game is on" : "Between games"}</h2>
      <div class="row">
        <button
          type="button"
          class="button primary"
          aria-disabled={task.busy}
          onClick={go(team.playing ? "follow" : "rematch")}
        >
          {team.playing ? "Go to the game" : "Play again"}
        </button>
        {!team.playing && (team.host ?? team.me) === team.me && (
          <button type="button" class="button moss" onClick={() => setPicking(true)}>
            Pick another game…
          </button>
        )}
      </div>
      <Refusal>{task.error}</Refusal>
      {team.link && (
        <LinkField
          label="Invite link"
          hint="It always leads to your current game."
          link={shareUrl(team.link)}
        />
      )}
      {team.link && <LocalLinks />}
      {picking && (
        <NextGameDialog room={team.room} people={team.members.length} onClose={() => setPicking(false)} />
      )}
    </section>
  );
}

function Members({ team, onChange }: { team: Team; onChange(team: Team): void }) {
  const [removing, setRemoving] = useState<Team["members"][number] | null>(null);
  const [leaving, setLeaving] = useState(false);
  const hasRivals = isRivalry(team);
  return (
    <section class="panel stack" aria-label="Members">
      <h2>Members</h2>
      <ul class="player-list">
        {team.members.map((each) => {
          const { member, name, seat, wins = 0 } = each;
          const notes = [
            member === team.me && "you",
            member === team.host && "host",
            seat === null && "on the bench",
            hasRivals && counted(wins, "win"),
          ];
          return (
            <li key={member} class="player">
              <Avatar seat={seat} name={name} />
              <span class="player-name">
                <bdi>{name}</bdi>
                <small class="muted">{notes.filter(Boolean).join(" · ")}</small>
              </span>
              {team.host === team.me && member !== team.me && (
                <RowButton
                  glyph="close"
                  label={`Remove ${isolated(name)}`}
                  onClick={() => setRemoving(each)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div class="row">
        <button type="button" class="button quiet small danger" onClick={() => setLeaving(true)}>
          Leave the team
        </button>
      </div>
      {removing && (
        <RemoveDialog
          name={isolated(removing.name)}
          remove={() => removeMember(team.id, removing.member).then(onChange)}
          onClose={() => setRemoving(null)}
        />
      )}
      {leaving && (
        <FormDialog
          title="Leave this team?"
          confirm="Leave it"
          cancel="Stay"
          submit={() => leaveTeam(team.id).then(() => navigate("/me"))}
          onClose={() => setLeaving(false)}
        >
          <p>Your results stay in My games. You will need the invite link to come back.</p>
        </FormDialog>
      )}
    </section>
  );
}

function Games({ team }: { team: Team }) {
  const pages = usePages(`teams/${team.id}/rooms`, {});
  return (
    <section class="shelf" aria-label="Games">
      <h2>Games</h2>
      <RoomGrid page={pages} />
      <Pager pages={pages} />
    </section>
  );
}

function Outsider() {
  return (
    <Notice icon={leaves} title="This page is for the team" heading="h1">
      <p class="muted">To join it, ask one of its players for the invite link.</p>
      <a class="button primary" href="/">
        Start a game
      </a>
    </Notice>
  );
}
