import { useState } from "preact/hooks";
import { Confetti, counted } from "../../../sdk";
import { NextFeastDialog } from "../dialogs/NextFeast";
import { StoryDialog } from "../dialogs/Story";
import { Guests } from "../scene/Guests";
import type { Scene } from "../scene/Target";
import { Wood } from "../scene/Wood";
import type { State } from "../types";
import { verdict } from "../words/journal";
import { Clue } from "./Clues";
import { Review } from "./Review";

const STARS = [1, 2, 3];

export function Ending({ scene, ending }: { scene: Scene; ending: NonNullable<State["ending"]> }) {
  const [asking, setAsking] = useState<"next" | "solution" | null>(null);
  const { state, playAgain, playAgainWith } = scene;
  const { stars, clues, solution } = ending;
  const { title, story } = verdict(state);
  const close = () => setAsking(null);

  return (
    <>
      <div class="feast-verdict">
        {state.status === "won" && <Confetti />}
        <p class="feast-stars" role="img" aria-label={`${counted(stars, "star")} of ${STARS.length}`}>
          {STARS.map((star) => (
            <svg key={star} viewBox="0 0 24 24" data-earned={star <= stars} style={{ "--turn": star }}>
              <path d="M12 2l3 6.4 7 .9-5.1 4.8 1.3 6.9-6.2-3.4L5.8 21l1.3-6.9L2 9.3l7-.9z" />
            </svg>
          ))}
        </p>
        <div>
          <h2 tabIndex={-1} data-home>
            {title}
          </h2>
          <p>{story}</p>
          {state.guided && playAgain && (
            <p class="muted small">The next has no guide, and its stars count.</p>
          )}
        </div>
        {playAgain && (
          <div class="row">
            <button type="button" class="button primary" onClick={playAgain}>
              Play again
            </button>
            {playAgainWith && (
              <button type="button" class="button" onClick={() => setAsking("next")}>
                Change level
              </button>
            )}
          </div>
        )}
      </div>
      <Wood scene={scene} />
      <Guests scene={scene} guests={state.guests.filter(({ status }) => status !== "coming")} />
      <div class="feast-sheet">
        <Review table={scene} ending={ending} />
        <section class="stack">
          <h3>All the clues</h3>
          <ul class="feast-lines">
            {clues.map((card, index) => (
              <Clue key={index} table={scene} card={card} />
            ))}
          </ul>
          {stars < STARS.length && (
            <button type="button" class="button small" onClick={() => setAsking("solution")}>
              Show a way to three stars
            </button>
          )}
        </section>
      </div>
      {asking === "next" && playAgainWith && (
        <NextFeastDialog state={state} start={playAgainWith} onClose={close} />
      )}
      {asking === "solution" && (
        <StoryDialog table={scene} title="A way to three stars" rounds={solution} onClose={close} />
      )}
    </>
  );
}
