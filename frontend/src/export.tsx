// The entry of a downloaded replay: the viewer and every built-in game's board, in one script.
import "./shell/styles/index.css";
import "./theme";
import { render } from "preact";
import type { GameBoard } from "./shell/game";
import { prepareAnnouncer } from "./sdk/lib/announce";
import { packagedBoard } from "./shell/packaged/board";
import { Exported, type Recording } from "./shell/replay/Exported";
import { plainBoard } from "./shell/room/PlainBoard";

async function boardOf({ game, board }: Recording): Promise<GameBoard> {
  try {
    if (board) {
      const module = URL.createObjectURL(new Blob([board.module], { type: "text/javascript" }));
      return await packagedBoard(module, board.css);
    }
    // Vite bundles every file that this pattern matches.
    return (await import(`./${game}/board.ts`)).default;
  } catch {
    return plainBoard;
  }
}

const recording: Recording = JSON.parse(document.getElementById("replay")!.textContent!);
document.title = `Replay of ${recording.title} · Toadstool`;
prepareAnnouncer();
void boardOf(recording).then((board) =>
  render(<Exported recording={recording} board={board} />, document.getElementById("app")!),
);
