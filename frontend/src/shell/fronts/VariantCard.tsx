import { useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import { startRoom } from "../../sdk/lib/rooms";
import { Refusal } from "../../sdk/ui/states";
import type { Offer } from "../options/offers";
import { OptionsForm } from "../options/OptionsForm";
import { Picture } from "./Picture";

/** Under "More ways to play", for each variant of a game that brings no card of its own. */
export function VariantCard({ offer }: { offer: Offer }) {
  const { game, name, title, description } = offer.variant;
  const [options, setOptions] = useState(offer.options);
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void task.run(() => startRoom(game.name, name, options));
  }

  return (
    <div class="panel start-card variant-start">
      <div>
        <Picture variant={offer.variant} />
        <form class="stack" onSubmit={submit}>
          <h2>{title}</h2>
          {description && <p class="muted">{description}</p>}
          <OptionsForm offer={offer} options={options} players={null} onChange={setOptions} />
          <Refusal>{task.error}</Refusal>
          <button class="button primary large" aria-disabled={task.busy}>
            Play {title}
          </button>
        </form>
      </div>
    </div>
  );
}
