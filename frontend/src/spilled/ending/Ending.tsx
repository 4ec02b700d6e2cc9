import medal from "icon:sports-medal";
import snail from "icon:snail";
import trophy from "icon:trophy";
import { useState } from "preact/hooks";
import { CopyButton, Glyph } from "../../shell";
import { Portrait } from "../art/Portrait";
import type { Actions } from "../play/useActions";
import type { State, Table } from "../types";
import { asPractice, manner } from "../words/labels";
import { counted, critterFace, total } from "../words/names";
import { Confetti } from "./Confetti";
import "./ending.css";
import { NextGameDialog } from "./NextGameDialog";
import { PostMortem } from "./PostMortem";
import { shareText } from "./share";

interface Props {
  table: Table;
  actions: Actions;
  onRewind(): void;
}

export function Ending({ table, actions, onRewind }: Props) {
  const { state, seat, live, room, playAgain, playAgainWith, standing } = table;
  const [choosing, setChoosing] = useState(false);
  const seated = live && seat !== null;
  const mayRewind = seated && state.rewinders.includes(seat);
  const won = state.status === "won";
  const { icon, title, detail } = verdict(table);
  return (
    <>
      <div class="sp-ending panel" data-won={won || undefined}>
        {won && table.steps.length > 0 && <Confetti />}
        <div class="sp-verdict">
          <img src={icon} alt="" />
          <div>
            <h2 tabIndex={-1} data-home>
              {title}
            </h2>
            <p>{detail}</p>
          </div>
          <div class="row">
            {mayRewind && (
              <>
                <button
                  type="button"
                  class="button primary"
                  onClick={() => actions.send({ type: "rewind", day: 1 })}
                >
                  <Glyph name="rewind" /> Retry
                </button>
                <button type="button" class="button" onClick={onRewind}>
                  Rewind…
                </button>
              </>
            )}
            {playAgain && (
              <button type="button" class={mayRewind ? "button" : "button primary"} onClick={playAgain}>
                Play again
              </button>
            )}
            {playAgainWith && !state.playtest && (
              <button type="button" class="button" onClick={() => setChoosing(true)}>
                Change the game…
              </button>
            )}
            {live && state.daily && standing?.result && (
              <CopyButton text={shareText(standing.clean ? state : asPractice(state))}>
                Copy result
              </CopyButton>
            )}
          </div>
          {mayRewind && playAgain && (
            <p class="sp-ending-key">Retry keeps this puzzle. Play again deals a new one.</p>
          )}
          {room && !won && <a href="#post-mortem">See where it went wrong</a>}
        </div>
        <Hauls state={state} />
      </div>
      {choosing && playAgainWith && (
        <NextGameDialog state={state} start={playAgainWith} onClose={() => setChoosing(false)} />
      )}
      {room && <PostMortem key={state.turn} table={table} room={room} actions={actions} />}
    </>
  );
}

function verdict({ state, standing }: Table) {
  if (state.status === "lost") {
    const left = total(state.areas.map((area) => area.mushrooms));
    const detail = `The week is over, with ${counted(left, "mushroom")} still out there.`;
    return { icon: snail, title: left <= 3 ? "So close!" : "Out of time", detail };
  }
  const won = `Won on day ${state.day}`;
  const plain = { icon: medal, title: "Every mushroom is back!" };
  if (standing === null) return { ...plain, detail: `${won}.` };
  if (standing?.result === null) return { ...plain, detail: `${won}, before you sat down.` };
  const game = standing?.clean === false ? asPractice(state) : state;
  return {
    ...(game.result.clean ? { icon: trophy, title: "A clean win!" } : plain),
    detail: `${won} ${manner(game)}.`,
  };
}

function Hauls({ state }: { state: State }) {
  const hauls = state.hauls.toSorted((one, other) => other.mushrooms - one.mushrooms);
  const most = Math.max(1, hauls[0]?.mushrooms ?? 0);
  return (
    <div>
      <h3>Who gathered what</h3>
      <ul class="sp-hauls">
        {hauls.map(({ id, kind, mushrooms }) => {
          const face = critterFace(state.cards, kind);
          return (
            <li key={id} style={{ "--share": String(mushrooms / most) }}>
              <Portrait art={face.art} />
              <span>{face.name}</span> <b>{mushrooms}</b>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
