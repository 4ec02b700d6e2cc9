import { useTask } from "../../sdk/lib/async";
import { switchTo } from "../../sdk/lib/session";
import { Dialog } from "../../sdk/ui/Dialog";
import { Refusal } from "../../sdk/ui/states";
import { KnownGuests } from "./KnownGuests";
import { SomeoneElse } from "./SomeoneElse";

export function SwitchDialog({ onClose }: { onClose(): void }) {
  const task = useTask();
  const choose = (guest: number | null) => switchTo(guest).then(onClose);
  return (
    <Dialog title="Who is playing?" onClose={onClose}>
      <KnownGuests choose={choose} />
      <SomeoneElse onClick={() => task.run(() => choose(null))} />
      <Refusal>{task.error}</Refusal>
    </Dialog>
  );
}
