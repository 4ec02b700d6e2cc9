import { setName } from "../../sdk/lib/session";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { NameField } from "./NameField";

export function RenameDialog({ onClose }: { onClose(): void }) {
  return (
    <FormDialog
      title="Change your name"
      confirm="Save"
      submit={(field) => setName(field("name"))}
      onClose={onClose}
    >
      <NameField />
    </FormDialog>
  );
}
