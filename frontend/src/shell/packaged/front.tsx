// Every installed game has a place in the app, whether or not the app was built with it.
import logo from "../../sdk/ui/logo.svg";
import type { GameFront, StartProps } from "../game";
import type { Wire } from "../../sdk/wire";
import { QuickTile } from "../../sdk/ui/tiles";
import { startRoom } from "../../sdk/lib/rooms";
import "./front.css";

type Game = Wire["InstalledGame"];

/** The server's games, in its order. It writes them into the page, so that the first drawing is whole. */
export function installed(builtIn: GameFront[]): GameFront[] {
  const games: Game[] = JSON.parse(document.getElementById("games")!.textContent!);
  return games.map((game) => builtIn.find(({ name }) => name === game.name) ?? frontOf(game));
}

function frontOf(game: Game): GameFront {
  return {
    name: game.name,
    title: game.title,
    forkable: false,
    offers: { more: [() => <Tile game={game} />] },
    start: async () => (props) => <Start game={game} {...props} />,
    Thumbnail: () => <Picture game={game} />,
    caption: () => "",
  };
}

function Tile({ game: { name, title, description, picture } }: { game: Game }) {
  return (
    <QuickTile
      icon={picture ?? logo}
      title={`Play ${title}`}
      note={description}
      to={() => startRoom(name, {})}
    />
  );
}

function Start({ game, start, busy }: StartProps & { game: Game }) {
  // The shell shows why a start failed.
  const begin = () => start({}).catch(() => undefined);
  return (
    <div class="packaged-start">
      <Picture game={game} />
      <div class="stack">
        <h2>{game.title}</h2>
        {game.description && <p class="muted">{game.description}</p>}
        <button type="button" class="button primary large" disabled={busy} onClick={begin}>
          Play {game.title}
        </button>
      </div>
    </div>
  );
}

function Picture({ game: { picture } }: { game: Game }) {
  return <img class={picture ? "packaged-picture" : "packaged-picture logo"} src={picture ?? logo} alt="" />;
}
