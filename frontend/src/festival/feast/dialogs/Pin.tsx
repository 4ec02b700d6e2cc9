// Pins belong to the whole team and cannot be taken back, so each is spent through a dialog.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { FormDialog, tamed } from "../../../sdk";
import type { Action, Choice, State } from "../types";
import { deed } from "../words/labels";

interface Props {
  state: State;
  send(action: Action): void;
}

export function PinClue({ state, send }: Props) {
  const clues = state.clues.filter(({ pinned }) => !pinned);
  if (clues.length === 0) return null;
  return (
    <PinButton
      state={state}
      label="Pin a clue"
      title="Show everybody a clue?"
      pin={(field) => send({ type: "pin_clue", clue: Number(field("clue")) })}
    >
      <fieldset class="feast-pin-clues">
        <legend class="sr-only">The clue to pin</legend>
        {clues.map(({ index, text }) => (
          <label key={index}>
            <input type="radio" name="clue" value={index} required defaultChecked={clues.length === 1} />
            {tamed(text)}
          </label>
        ))}
      </fieldset>
    </PinButton>
  );
}

export function PinChoice({ state, choice, send }: Props & { choice: Choice }) {
  return (
    <PinButton
      state={state}
      label="Pin choice"
      title="Show everybody your choice?"
      pin={() => send({ type: "pin_choice", round: state.round })}
    >
      <p>
        You chose to <b>{deed(state, choice)}</b>. Once it is pinned, you cannot change it.
      </p>
    </PinButton>
  );
}

interface ButtonProps {
  state: State;
  label: string;
  title: string;
  pin(field: (name: string) => string): void;
  children: ComponentChildren;
}

function PinButton({ state: { pins }, label, title, pin, children }: ButtonProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button small feast-pin" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <FormDialog
          title={title}
          confirm="Spend a pin"
          submit={async (field) => pin(field)}
          onClose={() => setAsking(false)}
        >
          {children}
          <p class="muted">
            {pins === 1 ? "This spends the team’s last pin." : `This spends one of the team’s ${pins} pins.`}
          </p>
        </FormDialog>
      )}
    </>
  );
}
