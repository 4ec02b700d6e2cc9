import medal from "icon:sports-medal";
import snail from "icon:snail";
import trophy from "icon:trophy";
import { CopyButton, Glyph } from "../../shell";
import { Portrait } from "../art/Portrait";
import type { Actions } from "../play/useActions";
import type { State, Table } from "../types";
import { manner } from "../words/labels";
import { counted, critterFace, total } from "../words/names";
import "./ending.css";
import { PostMortem } from "./PostMortem";
import { shareText } from "./share";

interface Props {
  table: Table;
  actions: Actions;
  onRewind(): void;
}

export function Ending({ table, actions, onRewind }: Props) {
  const { state, seat, live, room, playAgain } = table;
  const seated = live && seat !== null;
  const mayRewind = seated && state.rewinders.includes(seat);
  const won = state.status === "won";
  const { icon, title, detail } = verdict(state);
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
            {seated && state.daily && <CopyButton text={shareText(state)}>Copy result</CopyButton>}
          </div>
          {mayRewind && playAgain && (
            <p class="sp-ending-key">Retry keeps this puzzle. Play again deals a new one.</p>
          )}
          {room && !won && <a href="#post-mortem">See where it went wrong</a>}
        </div>
        <Hauls state={state} />
      </div>
      {room && <PostMortem key={state.turn} table={table} room={room} actions={actions} />}
    </>
  );
}

function verdict(state: State) {
  if (state.status === "lost") {
    const left = total(state.areas.map((area) => area.mushrooms));
    const detail = `The week is over, with ${counted(left, "mushroom")} still out there.`;
    return { icon: snail, title: left <= 3 ? "So close!" : "Out of time", detail };
  }
  return {
    icon: state.result.clean ? trophy : medal,
    title: state.result.clean ? "A clean win!" : "Every mushroom is back!",
    detail: `Won on day ${state.day} ${manner(state)}.`,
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

function Confetti() {
  return (
    <span class="sp-confetti" aria-hidden="true">
      {Array.from({ length: 26 }, (_, index) => (
        <span
          key={index}
          class="sp-mushroom"
          style={{ "--x": String((index * 0.618) % 1), "--y": String((index * 0.37) % 1) }}
        />
      ))}
    </span>
  );
}
