import { useMemo } from "preact/hooks";
import logo from "../art/logo.svg";
import { Woods } from "../art/Woods";
import { Footer } from "../frame/Footer";
import { ThemeSwitch } from "../frame/ThemeSwitch";
import type { GameBoard, Wire } from "../game";
import { namer } from "../lib/words";
import { unwind } from "./reel";
import { Verdict } from "./Verdict";
import { linkedMoment, Viewer } from "./Viewer";
import "../frame/frame.css";

/** What the server writes into a downloaded replay. */
export interface Recording {
  game: string;
  title: string;
  /** The source of a board that came in a package. */
  board?: { module: string; css: string };
  players: Wire["SeatName"][];
  verdict: Wire["Verdict"];
  reel: Wire["Still"][];
}

/** The whole page of a downloaded replay. It asks the network for nothing. */
export function Exported({ recording, board }: { recording: Recording; board: GameBoard }) {
  const steps = useMemo(() => unwind(recording.reel), [recording]);
  return (
    <>
      <Woods faint />
      <header class="masthead">
        <span class="brand">
          <img src={logo} alt="" />
          Toadstool
        </span>
        <ThemeSwitch />
      </header>
      <main class="main">
        <Viewer
          title={recording.title}
          room={null}
          board={board}
          steps={steps}
          nameOf={namer(recording.players)}
          start={linkedMoment(location.hash.slice(1))}
          onRest={(seq) => history.replaceState(null, "", `#at=${seq}`)}
          audit={<Verdict verdict={recording.verdict} />}
        />
      </main>
      <Footer>
        <p>
          The audit ran on the server when this file was made. To check the game yourself, verify its log.
        </p>
      </Footer>
    </>
  );
}
