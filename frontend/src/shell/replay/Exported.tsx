import logo from "../../sdk/ui/logo.svg";
import { Woods } from "../art/Woods";
import { Footer } from "../frame/Footer";
import { ThemeSwitch } from "../frame/ThemeSwitch";
import type { HostedBoard } from "../boards/host";
import type { Wire } from "../../sdk/wire";
import { FileViewer, type Reels } from "./FileViewer";
import { Verdict } from "./Verdict";
import { siteName } from "../../sdk/lib/site";
import "../frame/frame.css";

/** What the server writes into a downloaded replay. */
export interface Recording extends Reels {
  game: string;
  variant: string;
  title: string;
  credit: string;
  /** The source of a board that came in a package. */
  board?: { module: string; css: string };
  players: Wire["SeatName"][];
  verdict: Wire["Verdict"];
}

/** The whole page of a downloaded replay. It asks the network for nothing. */
export function Exported({ recording, board }: { recording: Recording; board: HostedBoard }) {
  return (
    <>
      <Woods faint />
      <header class="masthead">
        <span class="brand">
          <img src={logo} alt="" />
          <span>{siteName}</span>
        </span>
        <ThemeSwitch />
      </header>
      <main class="main">
        <FileViewer
          title={recording.title}
          board={board}
          log={recording}
          players={recording.players}
          audit={<Verdict verdict={recording.verdict} />}
        />
      </main>
      <Footer credits={[recording.credit]}>
        <p>
          The audit ran on the server when this file was made. It holds the game's log and the server's
          receipt: to check both yourself, give it to any Toadstool's Verify page.
        </p>
      </Footer>
    </>
  );
}
