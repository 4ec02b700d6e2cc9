import { useState } from "preact/hooks";
import { startRoom } from "../../sdk/lib/rooms";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { VisibilityChoice } from "../../sdk/ui/VisibilityChoice";
import type { Offer } from "../options/offers";
import { OptionsForm } from "../options/OptionsForm";

export function StartDialog({ offer, onClose }: { offer: Offer; onClose(): void }) {
  const { game, name, title } = offer.variant;
  const [options, setOptions] = useState(offer.options);
  return (
    <FormDialog
      title={title}
      confirm="Set the table"
      submit={() => startRoom(game.name, name, options)}
      onClose={onClose}
    >
      <OptionsForm offer={offer} options={options} players={null} onChange={setOptions} />
      <VisibilityChoice />
    </FormDialog>
  );
}
