// The app's entry. The shell's styles come first, so that a page's or a game's own can override them.
import "./shell/styles/index.css";
import { render } from "preact";
import { App } from "./shell/frame/App";
import { prepareAnnouncer } from "./sdk/lib/announce";
import { followLinks } from "./sdk/lib/navigation";
import { watchPresses } from "./sdk/lib/pending";
import { ignoreHeldEnter } from "./shell/lib/presses";
import { watchTaps } from "./sdk/lib/repeats";
import { followSession } from "./sdk/lib/session";
import { Lazy } from "./sdk/ui/Lazy";
import "./shell/styles/all";

const BARE = /^\/(embed\/\w+(\/replay)?|rooms\/\w+\/stream)$/;
const root = document.getElementById("app")!;

ignoreHeldEnter();
watchTaps();
watchPresses();
prepareAnnouncer();
// Another site may be framing an embedded game, so the rest of the app must never be drawn in its place.
if (BARE.test(location.pathname)) {
  render(<Lazy load={() => import("./shell/audience/Bare")} props={{ path: location.pathname }} />, root);
} else {
  followLinks();
  followSession();
  render(<App />, root);
}
