import compass from "icon:compass";
import { games } from "../../games";
import { Doorstep } from "../../gatherings/door/Doorstep";
import { Clump } from "../art/Toadstool";
import type { Offers } from "../game";
import type { Wire } from "../../sdk/wire";
import { Resume } from "../home/Resume";
import { QuickTile } from "../../sdk/ui/tiles";
import { useApi } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { RoomGrid } from "../lists/RoomGrid";
import { useLobby } from "../live/lobby";
import "./home.css";

const SHELF = 4;

const SHELVES = [
  { title: "Looking for players", query: "open=true", link: "All open tables", to: "/lobby?status=open" },
  { title: "Being played", query: "live=true", link: "Watch on TV", to: "/tv" },
  { title: "Lately finished", query: "status=ended", link: "All games", to: "/lobby" },
];

const tiles = (place: keyof Offers) =>
  games.flatMap(({ offers }) => offers[place] ?? []).map((Tile, index) => <Tile key={index} />);

export default function Home() {
  useTitle(null);
  const pages = SHELVES.map(({ query }) => useApi<Wire["ListingPage"]>(`rooms?brief=true&${query}`));
  useLobby(() => pages.forEach((page) => page.reload()));

  return (
    <div class="home">
      <header class="hero">
        <h1>Come and play in the woods</h1>
        <Resume>
          <p>Small games to win together. No sign-up: just begin.</p>
        </Resume>
      </header>
      <div class="home-together">
        <Clump />
        {tiles("together")}
      </div>
      <div class="home-today">
        {tiles("today")}
        <Doorstep />
      </div>
      <div class="home-more">
        {tiles("more")}
        <QuickTile icon={compass} title="More ways to play" note="Modes, sandbox, TV" to="/more" />
      </div>
      {SHELVES.map(
        ({ title, link, to }, index) =>
          Boolean(pages[index]!.data?.results.length) && (
            <section key={title} class="shelf" aria-label={title}>
              <div class="shelf-head">
                <h2>{title}</h2>
                <a href={to}>{link}</a>
              </div>
              <RoomGrid page={pages[index]!} limit={SHELF} />
            </section>
          ),
      )}
    </div>
  );
}
