import type { ComponentChildren } from "preact";
import type { State } from "../types";
import { shortfall, type Outlook } from "../words/forecast";
import { Area } from "./Area";
import type { Phase } from "./frames";
import "./night.css";
import type { Scene } from "./scene";
import "./stage.css";

interface Props {
  game: Pick<State, "cards" | "areas" | "spilled" | "forecast">;
  scene: Scene;
  /** The board that the scene leads to, if that is not the game's own. */
  ahead?: Outlook;
  phase?: Phase;
  onInspect?(kind: string): void;
  /** What lies over an area: its button, votes and suggestions. */
  overlay?(index: number): ComponentChildren;
}

/** The three areas, side by side at every width, because critters move left and right. */
export function Stage({ game, scene, ahead = game, phase, onInspect, overlay }: Props) {
  return (
    <div class="sp-stage" data-phase={phase}>
      {scene.areas.map((place, index) => (
        <Area
          key={index}
          cast={game}
          index={index}
          place={place}
          spilled={game.spilled[index] ?? place.mushrooms}
          short={shortfall(ahead, index)}
          shortBefore={phase || place.after === undefined ? undefined : shortfall(game, index)}
          onInspect={onInspect}
        >
          {overlay?.(index)}
        </Area>
      ))}
    </div>
  );
}
