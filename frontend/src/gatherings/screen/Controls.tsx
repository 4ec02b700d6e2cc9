import { useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import { gatheringPath } from "../../sdk/lib/rooms";
import { Choice } from "../../sdk/ui/Choice";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { useOffers } from "../../shell/options/offers";
import { planOf } from "../host/draft";
import { EndButton } from "../host/EndButton";
import { LetIn } from "../host/Newcomers";
import { PlanFields } from "../host/PlanFields";
import { Timekeeping } from "../host/Timekeeping";
import { startRound } from "../lib/requests";
import { useWakeLock } from "../lib/wakefulness";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering, Now, Plan } from "../types";

export type Slide = "Code" | "Tables" | "Standings" | "Podium" | "Replay";

interface Props {
  gathering: Gathering;
  now: Now;
  slides: Slide[];
  slide: Slide;
  onSlide(slide: Slide): void;
}

/** Enough to run the gathering from here, for a host whose only screen is the projector. */
export function Controls({ gathering, now, slides, slide, onSlide }: Props) {
  const { id, status, round, latest } = gathering;
  const awake = useWakeLock();
  const [draft, setDraft] = useState<Plan | null>(null);
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

  return (
    <nav class="ga-controls" aria-label="Projector">
      <a class="button quiet small" href={gatheringPath(id)}>
        <Glyph name="back" /> Host’s page
      </a>
      {document.fullscreenEnabled && (
        <button type="button" class="button quiet small" onClick={fill}>
          Full screen
        </button>
      )}
      {!awake && <span class="muted small">This browser may let the screen sleep.</span>}
      <span class="ga-gap" />
      {slides.length > 1 && (
        <Choice
          label="Show"
          hideLabel
          options={slides.map((value) => ({ value, label: value }))}
          value={slide}
          onChange={onSlide}
        />
      )}
      <LetIn gathering={gathering} />
      {status === "playing" && latest && <Timekeeping gathering={gathering} round={latest} now={now} />}
      {status === "waiting" && round > 0 && <EndButton gathering={gathering} />}
      {status === "waiting" && gathering.players > 0 && (
        <Start gathering={gathering} draft={draft} onDraft={setDraft} />
      )}
    </nav>
  );
}

function Start({
  gathering,
  draft,
  onDraft,
}: {
  gathering: Gathering;
  draft: Plan | null;
  onDraft(plan: Plan): void;
}) {
  const offers = useOffers();
  const task = useTask();
  const label = `Start round ${gathering.round + 1}`;
  if (gathering.queued > 0) {
    return (
      <>
        <Refusal>{task.error}</Refusal>
        <TaskButton class="button primary small" task={task} work={() => startRound(gathering)}>
          {label}
        </TaskButton>
      </>
    );
  }
  if (!offers?.[0]) return null;
  const plan = draft ?? planOf(offers[0], null);
  return (
    <DialogButton class="primary small" label={`${label}…`}>
      {(close) => (
        <FormDialog
          title="Choose a game"
          confirm={label}
          submit={() => startRound(gathering, plan)}
          onClose={close}
        >
          <PlanFields offers={offers} plan={plan} gathering={gathering} onChange={onDraft} />
        </FormDialog>
      )}
    </DialogButton>
  );
}
