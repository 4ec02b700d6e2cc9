import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { Dialog } from "../../sdk/ui/Dialog";
import { FormDialog } from "../../sdk/ui/FormDialog";

export interface Reportable {
  route: string;
  /** What can be reported. The chosen one's `body` is sent to the route. */
  subjects: { label: string; body: object }[];
}

const MAX_NOTE_LENGTH = 300;
const REASONS: Record<NonNullable<Wire["NewReport"]["reason"]>, string> = {
  offensive: "It is offensive",
  bullying: "Bullying or threats",
  personal: "It gives away personal details",
  spam: "Spam",
  other: "Something else",
};

export function ReportDialog({ route, subjects: offered, onClose }: Reportable & { onClose(): void }) {
  // The choices must not shift under the reader as people come and go.
  const [subjects] = useState(offered);
  const [sent, setSent] = useState(false);

  async function send(field: (name: string) => string) {
    const subject = subjects[Number(field("subject"))];
    await api.post(route, { ...subject?.body, reason: field("reason"), note: field("note") });
    setSent(true);
  }

  if (sent) return <Thanks onClose={onClose} />;
  return (
    <FormDialog title="Report to the moderators" confirm="Send report" submit={send} stay onClose={onClose}>
      <fieldset class="report-subjects">
        <legend>What is wrong?</legend>
        {subjects.map(({ label }, index) => (
          <label>
            <input
              type="radio"
              name="subject"
              value={index}
              required
              defaultChecked={subjects.length === 1}
            />
            <bdi>{label}</bdi>
          </label>
        ))}
      </fieldset>
      <label class="field">
        Why?
        <select name="reason">
          {Object.entries(REASONS).map(([reason, words]) => (
            <option value={reason}>{words}</option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>
          Anything to add? <small>Optional.</small>
        </span>
        <input name="note" maxLength={MAX_NOTE_LENGTH} autocomplete="off" />
      </label>
      <p class="muted small">Only moderators see a report. The other players are not told who sent it.</p>
    </FormDialog>
  );
}

function Thanks({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Thank you" onClose={onClose}>
      <p role="status">The moderators have your report, with a copy of what was said.</p>
      <div class="row">
        <button type="button" class="button primary" autofocus onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
