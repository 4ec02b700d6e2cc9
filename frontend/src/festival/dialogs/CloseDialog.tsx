import { Dialog, Refusal } from "../../sdk";
import { useSubmit, type DialogProps } from "./useSubmit";

export function CloseDialog(props: DialogProps) {
  const { submit, refusal } = useSubmit(props);
  return (
    <Dialog title="Close the festival?" onClose={props.onDone}>
      <p>
        This ends it for everyone, for good. It also reveals the secret, so that every roll can be checked.
      </p>
      <Refusal>{refusal}</Refusal>
      <div class="row">
        <button type="button" class="button primary" onClick={() => submit({ type: "close" })}>
          Close it
        </button>
        <button type="button" class="button" onClick={props.onDone}>
          Keep it open
        </button>
      </div>
    </Dialog>
  );
}
