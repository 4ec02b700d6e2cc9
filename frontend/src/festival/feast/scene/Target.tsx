import type { ComponentChildren } from "preact";
import { listed } from "../../../sdk";
import { ownPlace, targetOf, type Choice, type FeastProps } from "../types";
import { holders } from "../words/labels";
import { Holder } from "./pieces";

/** The board on show, which during a round's playback is a beat's. */
export interface Scene extends FeastProps {
  /** Null for a viewer who cannot choose. */
  choose: ((choice: Choice) => void) | null;
  /** What the viewer has just chosen, until the server answers. */
  asked: string | null;
  /** What the guide points at. */
  advised: string | null;
}

interface Props {
  scene: Scene;
  choice: Choice;
  class: string;
  verb: string;
  label: string;
  hotkey?: string;
  children: ComponentChildren;
}

/** Something to choose with one press. It carries the token of everybody who is known to have chosen it. */
export function Target({ scene, choice, verb, label, hotkey, children, class: kind }: Props) {
  const { state, choose, asked, advised } = scene;
  const target = targetOf(choice);
  const aimed = (other?: Choice | null) => !!other && targetOf(other) === target;
  const mine = asked ? asked === target : aimed(ownPlace(scene)?.choice);
  const takers = state.places.flatMap((place, index) =>
    (choose && index === state.place ? mine : aimed(place.choice)) ? index : [],
  );
  const others = takers.filter((place) => !choose || place !== state.place).map(holders(state, scene.nameOf));
  const words = others.length > 0 ? `${label}; chosen by ${listed(others)}` : label;
  const body = (
    <>
      <span class="sr-only">{choose ? `${verb} ${words}` : words}</span>
      <span class="feast-drawn" aria-hidden="true">
        {children}
        <span class="feast-tokens">
          {takers.map((place) => (
            <Holder key={place} table={scene} place={place} />
          ))}
        </span>
      </span>
    </>
  );

  if (!choose) {
    return (
      <div class={kind} data-anchor={target}>
        {body}
      </div>
    );
  }
  return (
    <button
      type="button"
      class={kind}
      aria-pressed={mine}
      aria-disabled={!state.choices.some(aimed)}
      aria-keyshortcuts={hotkey}
      data-anchor={target}
      data-advised={advised === target || undefined}
      data-home={(advised ?? "spot-0") === target || undefined}
      onClick={() => choose(choice)}
    >
      {body}
    </button>
  );
}
