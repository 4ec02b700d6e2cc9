import type { Tiles as Rows } from "../../sdk/contract";
import { startRoom } from "../../sdk/lib/rooms";
import { onDemand } from "../../sdk/ui/Lazy";
import { GameTile, type Way } from "../../sdk/ui/tiles";
import { variantsOf, type Variant } from "../lib/catalogue";
import { offerOf } from "../options/offers";
import { FrontPart } from "./FrontPart";
import type { HostedFront } from "./load";
import { Picture } from "./Picture";

const StartDialog = onDemand(async () => (await import("./StartDialog")).StartDialog, null);

/** One row of tiles. A game that brings none gets one for each of its variants, in the first row. */
export const tilesOf = (fronts: HostedFront[], row: keyof Rows) =>
  fronts.flatMap((front) => {
    const { game, module } = front;
    if (module.tiles || row !== "together") {
      return (module.tiles?.[row] ?? []).map((mount, index) => (
        <FrontPart key={`${game.name}/${index}`} class="tile" front={front} mount={mount} />
      ));
    }
    return variantsOf(game).map((variant) => (
      <div key={`${game.name}/${variant.name}`} class="tile">
        <VariantTile front={front} variant={variant} />
      </div>
    ));
  });

function VariantTile({ front, variant }: { front: HostedFront; variant: Variant }) {
  const { game, name, title, description, players } = variant;
  const offer = offerOf(front, variant);
  const label = `Play ${title}`;
  const dialog = (close: () => void) => <StartDialog offer={offer} onClose={close} />;
  const mustChoose = offer.fields.some((field) => field.required && !(field.name in offer.options));
  const ways: Way[] = [
    mustChoose ? { label, dialog } : { label, begin: () => startRoom(game.name, name, offer.options) },
  ];
  if (!mustChoose && (offer.parts.optionsForm || offer.fields.length > 0))
    ways.push({ label: "Options…", dialog });
  return (
    <GameTile
      title={title}
      players={players}
      pitch={description}
      art={<Picture variant={variant} />}
      ways={ways}
    />
  );
}
