// The app's entry. The shell's styles come first, so that a page's or a game's own can override them.
import "./shell/styles/index.css";
import { render } from "preact";
import { App } from "./shell/frame/App";
import { prepareAnnouncer } from "./shell/lib/announce";
import { followLinks } from "./shell/lib/navigation";
import { ignoreHeldEnter } from "./shell/lib/presses";
import { learnSession } from "./shell/lib/session";

followLinks();
ignoreHeldEnter();
prepareAnnouncer();
learnSession();
render(<App />, document.getElementById("app")!);
