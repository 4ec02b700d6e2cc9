import compass from "icon:compass";
import { Doorstep } from "../../gatherings/door/Doorstep";
import { Clump } from "../art/Toadstool";
import { useFronts } from "../fronts/load";
import { tilesOf } from "../fronts/Tiles";
import { games } from "../lib/catalogue";
import type { Wire } from "../../sdk/wire";
import { Resume } from "../home/Resume";
import { MissingCode } from "../../sdk/ui/states";
import { QuickTile } from "../../sdk/ui/tiles";
import { useApi } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { siteName } from "../../sdk/lib/site";
import { RoomGrid } from "../lists/RoomGrid";
import { useLobby } from "../live/lobby";
import "./home.css";

const SHELF = 4;

const SHELVES = [
  { title: "Looking for players", query: "open=true", link: "All open tables", to: "/lobby?status=open" },
  { title: "Being played", query: "live=true", link: "Watch on TV", to: "/tv" },
  { title: "Lately finished", query: "status=ended", link: "All games", to: "/lobby" },
];

export default function Home() {
  useTitle(null);
  const pages = SHELVES.map(({ query }) => useApi<Wire["ListingPage"]>(`rooms?brief=true&${query}`));
  useLobby(() => pages.forEach((page) => page.reload()));
  const fronts = useFronts(games);
  if (!fronts) return null;
  if (fronts.some(({ missing }) => missing)) return <MissingCode />;
  const today = tilesOf(fronts, "today");

  return (
    <div class="home">
      <header class="hero">
        <h1>{siteName === "Toadstool" ? "Come and play in the woods" : siteName}</h1>
        <Resume>
          <p>Small games to play together. No sign-up: just begin.</p>
        </Resume>
      </header>
      <div class="home-together">
        <Clump />
        {tilesOf(fronts, "together")}
      </div>
      {today.length > 0 && (
        <div class="home-today">
          {today}
          <Doorstep />
        </div>
      )}
      <div class="home-more">
        {today.length === 0 && <Doorstep />}
        {tilesOf(fronts, "more")}
        <QuickTile icon={compass} title="More ways to play" note="Every option, and TV" to="/more" />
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
