import type { ComponentChildren } from "preact";
import { FormDialog } from "../../sdk/ui/FormDialog";
import "./team.css";

interface Props {
  title: string;
  confirm: string;
  /** A seat of null is a free place. */
  choices: { seat: number | null; label: string }[];
  submit(seat: number | null): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** Asks for one of the table's seats. */
export function SeatDialog({ title, confirm, choices, submit, onClose, children }: Props) {
  return (
    <FormDialog
      title={title}
      confirm={confirm}
      submit={(field) => submit(JSON.parse(field("seat")))}
      onClose={onClose}
    >
      <fieldset class="seat-choices">
        <legend>{children}</legend>
        {choices.map(({ seat, label }, index) => (
          <label key={seat}>
            <input type="radio" name="seat" value={JSON.stringify(seat)} defaultChecked={index === 0} />
            <bdi>{label}</bdi>
          </label>
        ))}
      </fieldset>
    </FormDialog>
  );
}
