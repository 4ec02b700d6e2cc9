import { useTask } from "../../sdk/lib/async";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Refusal } from "../../sdk/ui/states";

interface Props {
  name: string;
  remove(): Promise<unknown>;
  /** Benches them instead of removing them. Only for a player who is seated in a running game. */
  bench?(): Promise<unknown>;
  onClose(): void;
}

export function RemoveDialog({ name, remove, bench, onClose }: Props) {
  const task = useTask();
  return (
    <FormDialog title={`Remove ${name}?`} confirm="Remove" submit={remove} onClose={onClose}>
      <p>They are out of the team, and its link is renewed so that they cannot come back with it.</p>
      {bench && (
        <p class="small">
          Only need their place?{" "}
          <button type="button" class="text-button" onClick={() => task.run(() => bench().then(onClose))}>
            Move them to the bench
          </button>
        </p>
      )}
      <Refusal>{task.error}</Refusal>
    </FormDialog>
  );
}
