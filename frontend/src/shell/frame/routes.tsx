import type { VNode } from "preact";
import { GamePage } from "../fronts/GamePage";
import { games } from "../lib/catalogue";
import Home from "../pages/Home";
import { NotFound } from "../pages/NotFound";
import RoomPage from "../pages/Room";
import { Lazy, type Load } from "../../sdk/ui/Lazy";

const gamePages = games.flatMap((game) =>
  game.pages.map((page) => ({ ...page, game, path: `/${page.name}` })),
);

const pages: { path: string; label?: string; load: Load<object> }[] = [
  { path: "/gather", label: "Gather", load: () => import("../../gatherings/door/Gather") },
  { path: "/lobby", label: "Lobby", load: () => import("../pages/Lobby") },
  { path: "/tv", load: () => import("../pages/Tv") },
  { path: "/verify", load: () => import("../pages/Verify") },
  { path: "/me", label: "My games", load: () => import("../pages/Me") },
  { path: "/device", load: () => import("../pages/Device") },
  { path: "/more", label: "More", load: () => import("../pages/More") },
];

export const menu = [{ path: "/", label: "Play" }, ...gamePages, ...pages].filter((page) => page.label);

const ROOM = /^\/rooms\/([\w-]+)(\/replay)?$/;
const TEAM = /^\/teams\/([\w-]+)$/;
const JOIN = /^\/join(?:\/([^/]*))?$/;
const GATHERING = /^\/gatherings\/([\w-]+)(|\/screen)$/;

const GATHERING_PAGES: Record<string, Load<{ id: string }>> = {
  "": () => import("../../gatherings/GatheringPage"),
  "/screen": () => import("../../gatherings/screen/Screen"),
};

export function pageAt(path: string): VNode {
  if (path === "/") return <Home />;
  const [, id, replay] = ROOM.exec(path) ?? [];
  if (id && replay) return <Lazy key={path} load={() => import("../pages/Replay")} props={{ id }} />;
  // Nearly every visit reaches a room, and fetched apart its code would come in thirty small pieces.
  if (id) return <RoomPage key={path} id={id} />;
  const [, team] = TEAM.exec(path) ?? [];
  if (team) return <Lazy key={path} load={() => import("../pages/Team")} props={{ id: team }} />;
  const [, gathering, subpage = ""] = GATHERING.exec(path) ?? [];
  if (gathering) return <Lazy key={path} load={GATHERING_PAGES[subpage]!} props={{ id: gathering }} />;
  const [joining, code = ""] = JOIN.exec(path) ?? [];
  if (joining) return <Lazy key={path} load={() => import("../../gatherings/door/Join")} props={{ code }} />;
  const page = pages.find((one) => one.path === path);
  if (page) return <Lazy key={path} load={page.load} props={{}} />;
  const gamePage = gamePages.find((one) => one.path === path);
  return gamePage ? <GamePage key={path} {...gamePage} /> : <NotFound />;
}
