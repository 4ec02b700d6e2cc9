// The two shapes of an offer on the home page.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../lib/async";
import { Refusal } from "./states";
import { TaskButton } from "./TaskButton";
import "./tiles.css";

/** A button that starts a game at once, or that opens a dialog which does. */
export type Way = { label: string } & (
  { begin(): Promise<void> } | { dialog(close: () => void): ComponentChildren }
);

interface GameTileProps {
  title: string;
  players: { least: number; most: number };
  pitch: string;
  art: ComponentChildren;
  /** The first is the main one. */
  ways: Way[];
}

/** A large tile with a picture, for the first row. */
export function GameTile({ title, players: { least, most }, pitch, art, ways }: GameTileProps) {
  const [opened, open] = useState<Way | null>(null);
  const task = useTask();
  return (
    <section class="panel game-tile" aria-label={title}>
      <div class="game-tile-art">{art}</div>
      <div class="game-tile-body">
        <h2>
          {title}{" "}
          <span class="tag good">
            {least === most ? most : `${least} to ${most}`}
            <span class="game-tile-unit"> {most === 1 ? "player" : "players"}</span>
          </span>
        </h2>
        <p class="muted">{pitch}</p>
        <div class="game-tile-ways">
          {ways.map((way, index) => (
            <button
              key={way.label}
              type="button"
              class={index === 0 ? "button primary" : "button"}
              aria-disabled={"begin" in way && task.busy}
              onClick={() => ("begin" in way ? task.run(way.begin) : open(way))}
            >
              {way.label}
            </button>
          ))}
        </div>
        <Refusal>{task.error}</Refusal>
      </div>
      {opened && "dialog" in opened && opened.dialog(() => open(null))}
    </section>
  );
}

interface QuickTileProps {
  /** An image's URL. */
  icon: string;
  title: string;
  note: string;
  /** An address, or something that rejects with an ApiError. */
  to: string | (() => Promise<void>);
  tone?: "gold" | "blue";
  /** Pinned to its corner: how far the player has come. */
  badge?: ComponentChildren;
}

/** One press, and nothing to choose. */
export function QuickTile({ icon, title, note, to, tone, badge }: QuickTileProps) {
  const task = useTask();
  const face = (
    <>
      <img src={icon} alt="" />
      <b>{title}</b> <span class="muted">{note}</span>
      {badge && <span class="quick-tile-badge"> {badge}</span>}
    </>
  );
  return (
    <div class="quick-tile" data-tone={tone}>
      {typeof to === "string" ? (
        <a class="button" href={to}>
          {face}
        </a>
      ) : (
        <TaskButton class="button" task={task} work={to}>
          {face}
        </TaskButton>
      )}
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
