import verify from "icon:magnifying-glass-tilted-left";
import tv from "icon:television";
import { useTitle } from "../../sdk/lib/navigation";
import { Loading, MissingCode } from "../../sdk/ui/states";
import { QuickTile } from "../../sdk/ui/tiles";
import { VisibilityChoice } from "../../sdk/ui/VisibilityChoice";
import { FrontPart } from "../fronts/FrontPart";
import { useFronts, type HostedFront } from "../fronts/load";
import { tilesOf } from "../fronts/Tiles";
import { VariantCard } from "../fronts/VariantCard";
import { games } from "../lib/catalogue";
import { offersOf } from "../options/offers";
import "./more.css";

/** One level down from the home page: each game with all of its options, and the tools. */
export default function More() {
  useTitle("More ways to play");
  const fronts = useFronts(games);
  if (!fronts) return <Loading />;
  if (fronts.some(({ missing }) => missing)) return <MissingCode />;
  return (
    <div class="more stack">
      <header class="page-head">
        <h1>More ways to play</h1>
      </header>
      <div class="starts">{fronts.map(cardsOf)}</div>
      <div class="more-visibility">
        <VisibilityChoice />
      </div>
      <div class="more-tools">
        <QuickTile icon={tv} title="TV" note="Follow the liveliest public game" to="/tv" />
        <QuickTile icon={verify} title="Verify" note="Check any game’s log, move by move" to="/verify" />
        {tilesOf(fronts, "tools")}
      </div>
    </div>
  );
}

function cardsOf(front: HostedFront) {
  const { card } = front.module;
  if (card) return <FrontPart class="panel start-card" front={front} mount={card} />;
  return offersOf(front).map((offer) => <VariantCard key={offer.variant.name} offer={offer} />);
}
