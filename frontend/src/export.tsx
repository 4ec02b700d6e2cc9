// The entry of a downloaded replay: the viewer and one board, in one script. It is built once for each of our
// boards, and once with the plain board for every other game. A package's board comes in the recording.
import "./shell/styles/index.css";
import "./theme";
import { render } from "preact";
import { prepareAnnouncer } from "./sdk/lib/announce";
import { siteName } from "./sdk/lib/site";
import { hostBoard, type HostedBoard } from "./shell/boards/host";
import * as plainBoard from "./shell/boards/plain";
import { Exported, type Recording } from "./shell/replay/Exported";

async function boardOf({ board }: Recording): Promise<HostedBoard> {
  try {
    if (board) {
      const module = URL.createObjectURL(new Blob([board.module], { type: "text/javascript" }));
      return hostBoard(await import(/* @vite-ignore */ module), board.css);
    }
    return hostBoard(await import("bundled-board"));
  } catch {
    return hostBoard(plainBoard);
  }
}

const recording: Recording = JSON.parse(document.getElementById("replay")!.textContent!);
document.title = `Replay of ${recording.title} · ${siteName}`;
prepareAnnouncer();
void boardOf(recording).then((board) =>
  render(<Exported recording={recording} board={board} />, document.getElementById("app")!),
);
