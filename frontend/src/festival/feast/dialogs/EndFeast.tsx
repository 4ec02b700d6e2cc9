import { useState } from "preact/hooks";
import { FormDialog } from "../../../sdk";

/** The host's way out of a game that the others have abandoned. */
export function EndFeast({ end }: { end(): Promise<void> }) {
  const [asking, setAsking] = useState(false);
  return (
    <div class="feast-exit">
      <button type="button" class="button quiet small" onClick={() => setAsking(true)}>
        End the feast
      </button>
      {asking && (
        <FormDialog
          title="End the feast?"
          confirm="End it"
          cancel="Keep playing"
          submit={end}
          onClose={() => setAsking(false)}
        >
          <p>This ends it for everybody, with no stars, and uncovers the wood and all the clues.</p>
        </FormDialog>
      )}
    </div>
  );
}
