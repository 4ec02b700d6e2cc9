// The two shapes of an offer on the home page.
import type { ComponentChildren, ComponentType } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../lib/async";
import { Refusal } from "./states";
import "./tiles.css";

interface TableTileProps {
  title: string;
  players: string;
  pitch: string;
  art: ComponentChildren;
  /** Sets up a table for friends. */
  Setup: ComponentType<{ onClose(): void }>;
  /** Begins at once, with nobody else. Rejects with an ApiError. */
  taste: { label: string; begin(): Promise<void> };
}

/** A game for friends. */
export function TableTile({ title, players, pitch, art, Setup, taste }: TableTileProps) {
  const [setting, setSetting] = useState(false);
  const task = useTask();
  return (
    <section class="panel table-tile" aria-label={title}>
      <div class="table-tile-art">{art}</div>
      <div class="table-tile-body">
        <h2>
          {title}{" "}
          <span class="tag good">
            {players}
            <span class="table-tile-unit"> players</span>
          </span>
        </h2>
        <p class="muted">{pitch}</p>
        <div class="table-tile-ways">
          <button type="button" class="button primary" onClick={() => setSetting(true)}>
            Play with friends
          </button>
          <button
            type="button"
            class="button"
            aria-disabled={task.busy}
            onClick={() => task.run(taste.begin)}
          >
            {taste.label}
          </button>
        </div>
        <Refusal>{task.error}</Refusal>
      </div>
      {setting && <Setup onClose={() => setSetting(false)} />}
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
        <button type="button" class="button" aria-disabled={task.busy} onClick={() => task.run(to)}>
          {face}
        </button>
      )}
      <Refusal>{task.error}</Refusal>
    </div>
  );
}
