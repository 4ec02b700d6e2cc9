import moon from "icon:crescent-moon";
import leaves from "icon:fallen-leaf";
import trophy from "icon:trophy";
import { useEffect, useRef } from "preact/hooks";
import { Confetti, counted, replayPath } from "../../sdk";
import { Clearing } from "../art/Clearing";
import { CONTENT, type State } from "../types";

interface Props {
  state: State;
  /** The room whose replay can check the rolls. Null in a replay. */
  room: string | null;
  /** The viewer was playing when it ended, so their focus is on a control that no longer works. */
  takeFocus: boolean;
  playAgain: (() => void) | null;
}

export function Ending({ state, room, takeFocus, playAgain }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (takeFocus) heading.current?.focus();
  }, [takeFocus, state.status]);

  const { picture, title, story } = ending(state);
  return (
    <div class="fest-ending">
      <Clearing />
      {state.outcome === "won" && <Confetti />}
      <div class="panel">
        <img src={picture} alt="" />
        <div class="stack">
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <p>{story}</p>
          {state.revealed && (
            <p class="muted small">
              The secret is revealed, so {room ? <a href={replayPath(room)}>the replay</a> : "the replay"} now
              checks every roll.
            </p>
          )}
        </div>
        {playAgain && (
          <button type="button" class="button primary" onClick={playAgain}>
            Play again
          </button>
        )}
      </div>
    </div>
  );
}

function ending({ outcome, forages, guests, tally }: State) {
  const luck = `${counted(tally.forages, "forage")} brought in ${counted(tally.finds, "find")}`;
  if (outcome === "won") {
    const spare = forages?.left
      ? `with ${counted(forages.left, "forage")} to spare`
      : "with no forage to spare";
    return {
      picture: trophy,
      title: "Everyone is content!",
      story: `The challenge is won ${spare}: ${luck}.`,
    };
  }
  if (outcome === "lost") {
    const wanting = counted(guests.filter((guest) => guest.satisfaction < CONTENT).length, "guest");
    const story = `The baskets are empty: ${luck}, and nothing on the table can please the ${wanting} still waiting.`;
    return { picture: leaves, title: "The challenge is lost", story };
  }
  const story = `${luck}, and ${counted(tally.meals, "meal was", "meals were")} served.`;
  return { picture: moon, title: "The festival is closed", story };
}
