import { FormDialog } from "../../sdk/ui/FormDialog";
import { ask } from "../lib/requests";
import { DialogButton } from "../parts/DialogButton";
import type { Gathering } from "../types";

export function EndButton({ gathering }: { gathering: Gathering }) {
  return (
    <DialogButton class="small danger" label="End the gathering">
      {(close) => (
        <FormDialog
          title="End the gathering?"
          confirm="End it and show the podium"
          cancel="Keep playing"
          submit={() => ask(gathering, "close")}
          onClose={close}
        >
          <p>There will be no more rounds, and the code stops working. The results and replays stay here.</p>
        </FormDialog>
      )}
    </DialogButton>
  );
}
