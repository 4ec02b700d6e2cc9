import { useState } from "preact/hooks";
import type { GameOptions } from "../game";
import { type Offer, useOffers } from "../lib/offers";
import { enterRoom } from "../../sdk/lib/rooms";
import { counted } from "../../sdk/lib/words";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { OfferChoice } from "../ui/OfferChoice";
import { Failure, Loading } from "../../sdk/ui/states";

interface Props {
  /** Any of the team's games. */
  room: string;
  people: number;
  onClose(): void;
}

/** The host picks any installed game, with its options. */
export default function NextGameDialog({ room, people, onClose }: Props) {
  const { data: offers, error, reload } = useOffers();
  const [picked, pick] = useState<{ offer: Offer; options: GameOptions } | null>(null);
  const { offer, options = offer?.options ?? {} } = picked ?? { offer: offers?.[0] };

  async function start() {
    if (offer) await enterRoom(`rooms/${room}/rematch`, { game: offer.game, options });
  }

  return (
    <FormDialog title="Pick the next game" confirm="Start it" submit={start} onClose={onClose}>
      {!offers && (error ? <Failure error={error} retry={reload} /> : <Loading />)}
      {offers && offer && (
        <>
          <OfferChoice
            offers={offers}
            chosen={offer}
            onChange={(offer) => pick({ offer, options: offer.options })}
          />
          {offer.Options && (
            <offer.Options
              options={options}
              tableSize={Math.min(people, offer.tables.most)}
              onChange={(options) => pick({ offer, options })}
            />
          )}
          {people > offer.tables.most && (
            <p class="alert info small" role="status">
              {offer.title} seats {offer.tables.most}. {counted(people - offer.tables.most, "player")} will
              watch from the bench, and play the next game.
            </p>
          )}
        </>
      )}
    </FormDialog>
  );
}
