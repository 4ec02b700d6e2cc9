import cards from "icon:open-book";
import verify from "icon:magnifying-glass-tilted-left";
import tv from "icon:television";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { games } from "../../games";
import type { StartProps } from "../game";
import { QuickTile } from "../../sdk/ui/tiles";
import { VisibilityChoice } from "../../sdk/ui/VisibilityChoice";
import { explain } from "../../sdk/lib/api";
import { useLoad } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { startRoom } from "../../sdk/lib/rooms";
import { Loading, MissingCode, Refusal } from "../../sdk/ui/states";
import "./more.css";

/** One level down from the home page: each game with all of its options, and the tools. */
export default function More() {
  useTitle("More ways to play");
  const { data: starts, error } = useLoad("starts", () => Promise.all(games.map((game) => game.start())));
  if (error) return <MissingCode />;
  if (!starts) return <Loading />;
  return (
    <div class="more stack">
      <header class="page-head">
        <h1>More ways to play</h1>
      </header>
      <div class="starts">
        {games.map(({ name }, index) => (
          <StartCard key={name} game={name} Start={starts[index]!} />
        ))}
      </div>
      <div class="more-visibility">
        <VisibilityChoice />
      </div>
      <div class="more-tools">
        <QuickTile icon={tv} title="TV" note="Follow the liveliest public game" to="/tv" />
        <QuickTile icon={verify} title="Verify" note="Check any game’s log, move by move" to="/verify" />
        {games
          .flatMap((game) => game.pages ?? [])
          .map(({ path, aside }) => aside && <QuickTile key={path} icon={cards} {...aside} to={path} />)}
      </div>
    </div>
  );
}

function StartCard({ game, Start }: { game: string; Start: ComponentType<StartProps> }) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);

  async function start(options: Record<string, unknown>) {
    setBusy(true);
    setError(null);
    try {
      await startRoom(game, options);
    } catch (failure) {
      setError(explain(failure));
      throw failure;
    } finally {
      setBusy(false);
    }
  }

  return (
    <div class="start">
      <div class="panel start-card">
        <Start start={start} busy={busy} />
      </div>
      <Refusal>{error}</Refusal>
    </div>
  );
}
