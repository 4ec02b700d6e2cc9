import projector from "icon:film-projector";
import { useState } from "preact/hooks";
import { useTitle } from "../../sdk/lib/navigation";
import { gatheringPath } from "../../sdk/lib/rooms";
import { Confetti } from "../../sdk/ui/Confetti";
import { Notice } from "../../sdk/ui/states";
import { doorOf } from "../lib/words";
import { Attending } from "../parts/Attending";
import { Clock, NextUp } from "../parts/Clock";
import { Code, QrCode } from "../parts/Code";
import { Podium } from "../parts/Podium";
import type { Gathering, Now } from "../types";
import { Arrivals } from "./Arrivals";
import { Controls, type Slide } from "./Controls";
import { Leaders } from "./Leaders";
import { Race } from "./Race";
import { Rerun } from "./Rerun";
import { isLocal } from "../../sdk/lib/sharing";
import "./screen.css";

/** The projector's view. While a round is on, it shows nothing of the deal. */
export default function ScreenPage({ id }: { id: string }) {
  return (
    <Attending id={id}>
      {({ whole, now }) => (whole ? <Screen gathering={whole} now={now} /> : <HostOnly id={id} />)}
    </Attending>
  );
}

function HostOnly({ id }: { id: string }) {
  return (
    <Notice icon={projector} title="The projector view is the host’s" heading="h1">
      <a class="button primary" href={gatheringPath(id)}>
        Back to the gathering
      </a>
    </Notice>
  );
}

function Screen({ gathering, now }: { gathering: Gathering; now: Now }) {
  const { title, status, round } = gathering;
  useTitle(`Projector · ${title}`);
  const slides = slidesFor(gathering);
  // A choice lasts only until the gathering moves on, so that no replay stays up into the next round.
  const phase = `${round} ${status}`;
  const [choice, setChoice] = useState<{ phase: string; slide: Slide } | null>(null);
  const slide = choice?.phase === phase ? choice.slide : slides[0]!;
  const headings: Partial<Record<Slide, string>> = {
    Tables: `Round ${round}`,
    Standings: status === "closed" ? "Final standings" : `After round ${round}`,
  };

  return (
    <div class="ga-screen" data-slide={slide}>
      {slide !== "Replay" && (
        <header class="ga-screen-head">
          <h1 dir="auto">{headings[slide] ?? title}</h1>
          <NextUp place={gathering} now={now} />
          <Clock place={gathering} now={now} />
          {slide !== "Code" && slide !== "Podium" && <Latecomers gathering={gathering} />}
        </header>
      )}
      <div class="ga-slide" key={slide}>
        {slide === "Code" && <Arrivals gathering={gathering} />}
        {slide === "Tables" && <Race gathering={gathering} />}
        {slide === "Standings" && <Leaders standings={gathering.standings} />}
        {slide === "Podium" && <Podium standings={gathering.standings} />}
        {slide === "Replay" && <Rerun gathering={gathering} />}
      </div>
      {slide === "Podium" && <Confetti />}
      <Controls
        gathering={gathering}
        now={now}
        slides={slides}
        slide={slide}
        onSlide={(slide) => setChoice({ phase, slide })}
      />
    </div>
  );
}

/** The first is shown by default. */
function slidesFor({ status, round }: Gathering): Slide[] {
  if (round === 0) return [status === "closed" ? "Podium" : "Code"];
  if (status === "playing") return ["Tables", "Code"];
  return status === "closed"
    ? ["Podium", "Standings", "Tables", "Replay"]
    : ["Standings", "Podium", "Tables", "Replay", "Code"];
}

function Latecomers({ gathering: { id, code, link, locked } }: { gathering: Gathering }) {
  if (!code || !link || locked) return null;
  return (
    <div class="ga-latecomers">
      <p>
        {isLocal(link) ? "On this computer only:" : doorOf(link)} <Code code={code} />
      </p>
      <QrCode id={id} code={code} />
    </div>
  );
}
