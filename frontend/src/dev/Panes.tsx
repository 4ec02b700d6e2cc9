import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Avatar } from "../sdk/ui/Avatar";
import { Glyph } from "../sdk/ui/Glyph";
import { client } from "./client";
import { Json } from "./Json";
import type { Pane } from "./types";
import { fieldsInWords, nameOf } from "./words";

/** How wide a board believes that its window is. */
export const SIZES = { Phone: 390, Tablet: 768, Desktop: 1200 };
export type Size = keyof typeof SIZES;

interface Props {
  panes: Pane[];
  /** Changes when the boards must be loaded again. Null if the game has no board. */
  boardKey: string | null;
  size: Size;
  bots: number[];
  onBots(bots: number[]): void;
}

/** Every seat and a spectator, side by side. */
export function Panes({ panes, boardKey, size, bots, onBots }: Props) {
  return (
    <div class="dev-panes" data-size={size}>
      {panes.map(({ seat, view, moves, crash }) => {
        const name = seat === null ? "Spectator" : nameOf(seat);
        const isBot = seat !== null && bots.includes(seat);
        return (
          <section
            key={name}
            class="dev-card dev-pane"
            aria-label={name}
            data-to-move={String(moves.length > 0)}
          >
            <header>
              {seat === null ? <Glyph name="eye" /> : <Avatar seat={seat} name={name} />}
              <h2>{name}</h2>
              {seat !== null && (
                <>
                  <span class="muted">
                    seat {seat}
                    {view?.host === seat && ", host"}
                  </span>
                  {moves.length > 0 && <span class="tag good">to move</span>}
                  <label class="dev-bot">
                    <input
                      type="checkbox"
                      checked={isBot}
                      onChange={() => onBots(isBot ? bots.filter((each) => each !== seat) : [...bots, seat])}
                    />
                    Bot
                  </label>
                </>
              )}
            </header>
            {crash && <pre class="dev-traceback">{crash}</pre>}
            {boardKey === null ? (
              <div class="dev-scroll" tabIndex={0}>
                <Json value={view} />
              </div>
            ) : (
              <Frame key={boardKey} seat={seat} title={`${name}'s board`} width={SIZES[size]} />
            )}
            <div class="dev-moves" role="group" aria-label="Legal moves">
              {moves.length === 0 && (
                <span class="muted">{seat === null ? "Sees only what is public" : "No moves listed"}</span>
              )}
              {moves.map((action) => (
                <button
                  type="button"
                  onClick={() => client.pending.value || client.run({ do: "act", seat: seat!, action })}
                >
                  <b>{action.type}</b> {fieldsInWords(action)}
                </button>
              ))}
            </div>
          </section>
        );
      })}
    </div>
  );
}

/** A window of the given width, scaled down to fit. */
function Frame({ seat, title, width }: { seat: number | null; title: string; width: number }) {
  const box = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setScale(Math.min(1, box.current!.clientWidth / width)));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, [width]);

  return (
    <div ref={box} class="dev-window">
      <iframe
        title={title}
        src={seat === null ? "/seat" : `/seat?seat=${seat}`}
        style={{ width: `${width}px`, height: `${100 / scale}%`, transform: `scale(${scale})` }}
      />
    </div>
  );
}
