import {
  dismissRecoveryCode,
  recover,
  renewRecoveryCode,
  usePlayer,
  useRecoveryCode,
} from "../../sdk/lib/session";
import { siteName } from "../../sdk/lib/site";
import { CopyButton } from "../../sdk/ui/CopyButton";
import { Dialog } from "../../sdk/ui/Dialog";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { Glyph } from "../../sdk/ui/Glyph";
import { GuestGamesField, keepsGuest, PasswordField, UsernameField } from "./fields";
import "./account.css";

export function RecoverDialog({ onClose }: { onClose(): void }) {
  return (
    <FormDialog
      title="Reset your password"
      confirm="Reset and log in"
      submit={(field) =>
        recover({
          username: field("username"),
          code: field("code"),
          password: field("password"),
          keep_guest: keepsGuest(field),
        })
      }
      onClose={onClose}
    >
      <p>Use the recovery code that you saved. Your other devices will be logged out.</p>
      <UsernameField />
      <label class="field">
        Recovery code
        <input name="code" autocomplete="off" autocapitalize="characters" spellcheck={false} required />
      </label>
      <PasswordField label="New password" isNew />
      <GuestGamesField />
    </FormDialog>
  );
}

export function RenewCodeDialog({ onClose }: { onClose(): void }) {
  return (
    <FormDialog
      title="Get a recovery code"
      confirm="Make a code"
      submit={(field) => renewRecoveryCode(field("password"))}
      onClose={onClose}
    >
      <p>
        It lets you reset a forgotten password.
        {usePlayer()?.recoverable && " The code that you have now will stop working."}
      </p>
      <PasswordField autofocus />
    </FormDialog>
  );
}

/** Shows a code that has just been made, on whichever page that happened. */
export function FreshRecoveryCode() {
  const code = useRecoveryCode();
  const username = usePlayer()?.username;
  if (!code) return null;
  const note = `${siteName} at ${location.origin}\nUsername: ${username}\nRecovery code: ${code}\n`;
  return (
    <Dialog title="Save your recovery code" onClose={dismissRecoveryCode}>
      <p>
        If you forget your password, only this code can reset it. It works once, and{" "}
        <strong>will not be shown again</strong>.
      </p>
      {/* Focus starts here, where it is read out, and where a second Enter closes nothing. */}
      <code class="recovery-code" translate={false} tabIndex={-1} autofocus>
        {code}
      </code>
      <div class="row">
        <CopyButton text={code}>Copy</CopyButton>
        <a
          class="button"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(note)}`}
          download={`toadstool-recovery-${username}.txt`}
        >
          <Glyph name="download" /> Save as a file
        </a>
        <button type="button" class="button primary" onClick={dismissRecoveryCode}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
