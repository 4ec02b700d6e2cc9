import { useState } from "preact/hooks";
import type { Options } from "../../sdk/contract";
import { type Offer, useOffers } from "../options/offers";
import { enterRoom } from "../../sdk/lib/rooms";
import { counted } from "../../sdk/lib/words";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { OptionsForm } from "../options/OptionsForm";
import { OfferChoice } from "../options/OfferChoice";
import { Loading } from "../../sdk/ui/states";

interface Props {
  /** Any of the team's games. */
  room: string;
  people: number;
  onClose(): void;
}

/** The host picks any installed game, with its options. */
export default function NextGameDialog({ room, people, onClose }: Props) {
  const offers = useOffers();
  const [picked, pick] = useState<{ offer: Offer; options: Options } | null>(null);
  const { offer, options = offer?.options ?? {} } = picked ?? { offer: offers?.[0] };
  const most = offer?.variant.players.most ?? people;

  async function start() {
    if (!offer) return;
    const { game, name } = offer.variant;
    await enterRoom(`rooms/${room}/rematch`, { game: game.name, variant: name, options });
  }

  return (
    <FormDialog title="Pick the next game" confirm="Start it" submit={start} onClose={onClose}>
      {!offers && <Loading />}
      {offers && offer && (
        <>
          <OfferChoice
            offers={offers}
            chosen={offer}
            onChange={(offer) => pick({ offer, options: offer.options })}
          />
          <OptionsForm
            offer={offer}
            options={options}
            players={Math.min(people, most)}
            onChange={(options) => pick({ offer, options })}
          />
          {people > most && (
            <p class="alert info small" role="status">
              {offer.variant.title} seats {most}. {counted(people - most, "player")} will watch from the
              bench, and play the next game.
            </p>
          )}
        </>
      )}
    </FormDialog>
  );
}
