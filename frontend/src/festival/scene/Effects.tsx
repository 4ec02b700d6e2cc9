import { useRef } from "preact/hooks";
import { seatColour } from "../../sdk";
import { FoodArt } from "../art/FoodArt";
import type { Props } from "../types";
import { FLIGHT_MS, type Cue } from "./cues";
import { Heart } from "./GuestCard";
import { useCues } from "./useCues";

/** Food in flight, and tags that say what the others did. All of it is also told in words elsewhere. */
export function Effects({ seq, steps, seat, nameOf }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const showing = useCues(layer, seq, steps).filter(
    (shown) => shown.cue.kind !== "deed" || shown.seat !== seat,
  );

  return (
    <div ref={layer} class="fest-effects" aria-hidden="true" style={{ "--flight": `${FLIGHT_MS}ms` }}>
      {showing.map(({ key, cue, seat: actor, at, from }) => (
        <span
          key={key}
          class={`fest-cue fest-cue-${cue.kind}`}
          data-on={cue.spot}
          style={{
            "--x": `${at.x}px`,
            "--y": `${at.y}px`,
            "--dx": `${from.x - at.x}px`,
            "--dy": `${from.y - at.y}px`,
            "--seat": seatColour(actor),
          }}
        >
          <CueBody cue={cue} actor={nameOf(actor)} />
        </span>
      ))}
    </div>
  );
}

function CueBody({ cue, actor }: { cue: Cue; actor: string }) {
  switch (cue.kind) {
    case "flight":
      return <FoodArt food={cue.food} />;
    case "deed":
      return (
        <>
          <bdi>{actor}</bdi> {cue.text}
        </>
      );
    case "hiding":
      return (
        <>
          <FoodArt food="mushroom" />
          <b>It was here</b>
        </>
      );
    case "gain":
      return <>+1</>;
    case "loss":
      return <>Yuck!</>;
    case "love":
      return (
        <>
          <Heart /> +1
        </>
      );
  }
}
