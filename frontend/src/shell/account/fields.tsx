import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { useOtherGuests, usePlayer } from "../../sdk/lib/session";

export function UsernameField() {
  return (
    <label class="field">
      Username
      <input
        name="username"
        autocomplete="username"
        autocapitalize="none"
        spellcheck={false}
        required
        autofocus
      />
    </label>
  );
}

/** The present password, or with `isNew` one that is typed twice. */
export function PasswordField({ label = "Password", isNew = false, autofocus = false }) {
  const [shown, setShown] = useState(false);
  const first = useRef<HTMLInputElement>(null);
  const again = useRef<HTMLInputElement>(null);
  const id = useId();
  const compare = () =>
    again.current?.setCustomValidity(
      again.current.value === first.current?.value ? "" : "The two passwords are not the same.",
    );
  const shared = {
    type: shown ? "text" : "password",
    autocomplete: isNew ? "new-password" : "current-password",
    autocapitalize: "none",
    spellcheck: false,
    required: true,
    onInput: compare,
  } as JSX.IntrinsicElements["input"];

  return (
    <>
      <div class="field">
        <label for={id}>{label}</label>
        <div class="password">
          <input
            {...shared}
            id={id}
            name="password"
            ref={first}
            autofocus={autofocus}
            aria-describedby={isNew ? `${id}-hint` : undefined}
          />
          <button type="button" class="button small" onClick={() => setShown(!shown)}>
            {shown ? "Hide" : "Show"}
            <span class="sr-only"> password</span>
          </button>
        </div>
        {isNew && <small id={`${id}-hint`}>At least 8 characters. Try a few words.</small>}
      </div>
      {isNew && (
        <label class="field">
          Type it again
          <input {...shared} ref={again} />
        </label>
      )}
    </>
  );
}

/** A login takes the guest's games with it, which is wrong if that guest is somebody else. */
export function GuestGamesField() {
  const guest = usePlayer();
  const shared = useOtherGuests().length > 0;
  if (!guest || guest.username) return null;
  return (
    <label class="guest-games">
      <input type="checkbox" name="bring" value="yes" defaultChecked={!shared} />
      <span>
        I have been playing here as{" "}
        <b>
          <bdi>{guest.name}</bdi>
        </b>
        . Move those games to my account.
      </span>
    </label>
  );
}

export const keepsGuest = (field: (name: string) => string) => field("bring") !== "yes";
