import type { ComponentChildren } from "preact";
import { Clearing } from "../art/Clearing";
import { Bush, Maple, Oak, Pine, Thicket, TREE_ART } from "../art/plants";
import type { Action, Send, State } from "../types";
import { TREES } from "../words";

/** The edge of the clearing, where food is foraged. */
export function Wood({ state, send }: { state: State; send: Send }) {
  const { features, odds } = state;
  const chance = ({ times, out_of }: typeof odds.berry) => `${times} in ${out_of}`;
  return (
    <div class="fest-wood" role="group" aria-label="Forage" data-spent={state.forages?.left === 0}>
      <Clearing />
      {features.trees ? (
        TREE_ART.map((Tree, tree) => (
          <Patch
            key={tree}
            spot={`tree-${tree}`}
            sign={TREES[tree]!}
            purpose="search this tree for a mushroom"
            chance={`1 in ${TREES.length}`}
            hotkey={String(tree + 1)}
            action={{ type: "forage", tree }}
            send={send}
          >
            <Tree />
          </Patch>
        ))
      ) : (
        <>
          <div class="fest-scenery">
            <Pine />
            <Oak />
          </div>
          <Patch
            spot="thicket"
            sign="Forage"
            purpose="search for a mushroom"
            chance={chance(odds.mushroom)}
            hotkey="f"
            action={{ type: "forage" }}
            send={send}
          >
            <Thicket />
          </Patch>
        </>
      )}
      {features.berries && (
        <Patch
          spot="bush"
          sign="Bush"
          purpose="search for a berry"
          chance={chance(odds.berry)}
          hotkey="b"
          action={{ type: "forage", food: "berry" }}
          send={send}
        >
          <Bush />
        </Patch>
      )}
      {!features.trees && (
        <div class="fest-scenery">
          <Maple />
          <Pine />
        </div>
      )}
    </div>
  );
}

interface PatchProps {
  spot: string;
  sign: string;
  purpose: string;
  chance: string;
  hotkey: string;
  action: Action;
  send: Send;
  children: ComponentChildren;
}

function Patch({ spot, sign, purpose, chance, hotkey, action, send, children }: PatchProps) {
  return (
    <button
      type="button"
      class="fest-patch"
      data-spot={spot}
      aria-label={`${sign}, ${chance}: ${purpose}`}
      aria-keyshortcuts={hotkey}
      disabled={!send}
      onClick={() => send?.(action)}
    >
      {children}
      <span class="fest-sign">
        {sign} <small>{chance}</small>
      </span>
    </button>
  );
}
