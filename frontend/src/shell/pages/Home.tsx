import { useState } from "preact/hooks";
import { games } from "../../games";
import { Doorstep } from "../../gatherings/door/Doorstep";
import { Clump } from "../art/Toadstool";
import type { GameFront, Wire } from "../game";
import { explain } from "../lib/api";
import { useApi } from "../lib/async";
import { frontOf, titleOf } from "../lib/catalogue";
import { useTitle } from "../lib/navigation";
import { roomPath, startRoom, type Visibility, visibility } from "../lib/rooms";
import { usePlayer } from "../lib/session";
import { useStore } from "../lib/store";
import { RoomGrid } from "../lists/RoomGrid";
import { useLobby } from "../live/lobby";
import { Choice, type Option } from "../ui/Choice";
import { Glyph } from "../ui/Glyph";
import { Refusal } from "../ui/states";
import "./home.css";

const SHELF = 4;
const RESUMABLE = 3;

const VISIBILITIES: Option<Visibility>[] = [
  {
    value: "unlisted",
    label: "Unlisted",
    hint: "Only people with the link can watch, until you list it in the lobby.",
  },
  { value: "private", label: "Private", hint: "Only its players can see it." },
];

export default function Home() {
  useTitle(null);
  const playing = useApi<Wire["ListingPage"]>("rooms?brief=true&live=true");
  const ended = useApi<Wire["ListingPage"]>("rooms?brief=true&status=ended");
  const open = useApi<Wire["ListingPage"]>("rooms?brief=true&open=true");
  useLobby(() => {
    open.reload();
    playing.reload();
    ended.reload();
  });

  return (
    <div class="home">
      <header class="hero">
        <h1>Come and play in the woods</h1>
        <p>Small games for one, or for a table of friends. No sign-up: just begin.</p>
        <Doorstep />
        <Resume />
      </header>
      <div class="starts">
        {games.map((game) => (
          <StartCard key={game.name} game={game} />
        ))}
      </div>
      <div class="home-visibility">
        <Choice
          label="Who can watch your next game?"
          options={VISIBILITIES}
          value={useStore(visibility)}
          onChange={(value) => visibility.set(value)}
        />
      </div>
      {Boolean(open.data?.results.length) && (
        <section class="shelf" aria-labelledby="open-title">
          <div class="shelf-head">
            <h2 id="open-title">Looking for players</h2>
            <a href="/lobby?status=open">All open tables</a>
          </div>
          <RoomGrid page={open} limit={SHELF} />
        </section>
      )}
      <section class="shelf" aria-labelledby="live-title">
        <div class="shelf-head">
          <h2 id="live-title">Being played</h2>
          <a href="/tv">Watch on TV</a>
        </div>
        <RoomGrid page={playing} limit={SHELF}>
          <p>Nobody is playing in public just now. Yours could be the game to watch.</p>
        </RoomGrid>
      </section>
      <section class="shelf" aria-labelledby="recent-title">
        <div class="shelf-head">
          <h2 id="recent-title">Lately finished</h2>
          <a href="/lobby">All games</a>
        </div>
        <RoomGrid page={ended} limit={SHELF}>
          <p>Finished games gather here, each with a replay of every move.</p>
        </RoomGrid>
      </section>
    </div>
  );
}

function StartCard({ game: { name, Start } }: { game: GameFront }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);

  async function start(options: Record<string, unknown>) {
    setBusy(true);
    setError(null);
    try {
      await startRoom(name, options);
    } catch (failure) {
      setError(explain(failure));
      throw failure;
    } finally {
      setBusy(false);
    }
  }

  return (
    <div class="start">
      <Clump />
      <div class="panel start-card">
        <Start start={start} busy={busy} />
      </div>
      <Refusal>{error}</Refusal>
    </div>
  );
}

function Resume() {
  const mine = useApi<Wire["ListingPage"]>(
    usePlayer() ? "me/rooms?brief=true&status=playing" : null,
  ).data?.results.filter(({ game }) => frontOf(game));
  if (!mine?.length) return null;
  return (
    <ul class="resume" aria-label="Your unfinished games">
      {mine.slice(0, RESUMABLE).map(({ id, game, summary }) => (
        <li key={id}>
          <a class="button small" href={roomPath(id)}>
            <Glyph name="play" />
            <span>
              Resume {titleOf(game)} <span class="muted">{frontOf(game)?.caption(summary)}</span>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
