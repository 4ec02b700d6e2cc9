import { useEffect, useRef, useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { announce } from "../../sdk/lib/announce";
import { api } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { outcomeOf } from "../../sdk/lib/outcome";
import { markPressed } from "../../sdk/lib/pending";
import { asPlayer, usePlayer } from "../../sdk/lib/session";
import { counted } from "../../sdk/lib/words";
import type { Room } from "../live/connection";
import type { RoomContext } from "../room/context";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";

type Poll = Wire["Poll"];

export const hasCrowd = ({ players, state }: Room) =>
  state.status === "playing" && players.some(({ seat, crowd }) => crowd && state.seats.includes(seat));

/** What the crowd is deciding. Players and streams see the leading moves, and spectators a button for each. */
export function Ballot({ table, mayVote }: { table: RoomContext; mayVote: boolean }) {
  const { room, poll, connection } = table;
  if (!hasCrowd(room)) return null;
  return (
    <section
      class="panel ballot"
      aria-labelledby="ballot-title"
      data-voting={(mayVote && !!poll) || undefined}
    >
      <div class="panel-head">
        <h2 id="ballot-title">{mayVote && poll ? "Vote for the crowd’s move" : "The crowd"}</h2>
        {poll && <Clock poll={poll} now={connection.now} />}
      </div>
      {!poll ? (
        <p class="muted small">{mayVote ? "You vote" : "Spectators vote"} when it is the crowd’s move.</p>
      ) : mayVote ? (
        <Voting key={poll.round} room={room.id} poll={poll} />
      ) : (
        <Standings poll={poll} />
      )}
    </section>
  );
}

function Voting({ room, poll }: { room: string; poll: Poll }) {
  const [cast, setCast] = useState<{ option: string; counts: Poll } | null>(null);
  const [pending, setPending] = useState<string[]>([]);
  const [refusal, setRefusal] = useState<string | null>(null);
  const latest = useRef({ poll, sent: Promise.resolve() }).current;
  latest.poll = poll;
  // They may have voted before a reload, or in another tab.
  const [underWay] = useState(poll.closes_at !== null);
  const mayHaveVoted = Boolean(usePlayer()) && underWay;
  const earlier = useLoad(String(mayHaveVoted), async (signal) =>
    mayHaveVoted ? (await api.get<Wire["Crowd"]>(`rooms/${room}/crowd`, signal)).vote : null,
  );
  const mine = cast?.option ?? earlier.data;
  useEffect(() => announce("The crowd is voting on its move."), []);

  async function send(option: string) {
    const outcome = await outcomeOf(
      asPlayer(() => api.post(`rooms/${room}/votes`, { round: poll.round, option })),
    );
    if (outcome.ok) setCast({ option, counts: latest.poll });
    setRefusal(outcome.ok ? null : outcome.detail);
    setPending((options) => options.slice(1));
  }

  function vote(option: string) {
    if (option === pending.at(-1)) return;
    setPending((options) => [...options, option]);
    // One at a time, so that the last press is the vote that stands.
    latest.sent = markPressed(latest.sent.then(() => send(option)));
  }

  // The counts may arrive a little after the answer to a vote.
  const isChosen = ({ key, votes }: Wire["PollOption"]) =>
    pending.length > 0 ? key === pending.at(-1) : key === mine && (votes > 0 || cast?.counts === poll);

  return (
    <>
      <ul class="ballot-options">
        {poll.options.map((option) => {
          const chosen = isChosen(option);
          return (
            <li key={option.key}>
              <button
                type="button"
                class="ballot-option"
                style={share(option, poll)}
                aria-pressed={chosen}
                onClick={() => vote(option.key)}
              >
                {chosen && <Glyph name="check" />}
                <VoteCount option={option} />
              </button>
            </li>
          );
        })}
      </ul>
      <Refusal>{refusal}</Refusal>
    </>
  );
}

const LEADERS = 3;

function Standings({ poll }: { poll: Poll }) {
  const leaders = poll.options.filter(({ votes }) => votes > 0).sort((a, b) => b.votes - a.votes);
  if (leaders.length === 0) return <p class="muted small">It is the crowd’s move. Nobody has voted yet.</p>;
  return (
    <ul class="ballot-options">
      {leaders.slice(0, LEADERS).map((option) => (
        <li key={option.key} class="ballot-option" style={share(option, poll)}>
          <VoteCount option={option} />
        </li>
      ))}
    </ul>
  );
}

function VoteCount({ option: { label, votes } }: { option: Wire["PollOption"] }) {
  return (
    <>
      <bdi>{label}</bdi>
      <b aria-hidden="true">{votes || ""}</b>
      <span class="sr-only">, {counted(votes, "vote")}</span>
    </>
  );
}

function share({ votes }: Wire["PollOption"], { options }: Poll) {
  const all = options.reduce((sum, option) => sum + option.votes, 0);
  return { "--share": `${votes && (100 * votes) / all}%` };
}

function Clock({ poll: { closes_at, seconds }, now }: { poll: Poll; now(): number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    if (closes_at === null) return;
    const timer = setInterval(() => tick(now()), 250);
    return () => clearInterval(timer);
  }, [closes_at]);

  if (closes_at === null) {
    return (
      <span class="tag info" title="The first vote starts the clock">
        {seconds} s<span class="sr-only">, from the first vote</span>
      </span>
    );
  }
  const left = Math.min(seconds, Math.ceil((closes_at - now()) / 1000));
  return (
    <span class="tag bad" role="timer">
      {left > 0 ? `${left} s left` : "Counting…"}
    </span>
  );
}
