import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import { logOut, type Player } from "../../sdk/lib/session";
import { Avatar } from "../../sdk/ui/Avatar";
import { Refusal } from "../../sdk/ui/states";
import { DeviceDialog } from "./DeviceDialog";
import { DeleteDialog, GuestLogoutDialog, LoginDialog, UsernameDialog } from "./dialogs";
import { RenewCodeDialog } from "./recovery";
import { RenameDialog } from "./RenameDialog";
import { SwitchDialog } from "./SwitchDialog";
import "./account.css";

type AccountDialog = ComponentType<{ onClose(): void }>;

export function Account({ player: { name, username, recoverable, muted } }: { player: Player }) {
  const [{ Open }, setDialog] = useState<{ Open?: AccountDialog }>({});
  const leaving = useTask();
  const show = (dialog: AccountDialog) => () => setDialog({ Open: dialog });

  return (
    <section class="panel account" aria-label="Your account">
      <Avatar seat={0} name={name} />
      <div class="account-name">
        <h2>
          <bdi>{name}</bdi>
        </h2>
        <p class="muted small">
          {username
            ? `Logged in as ${username}.`
            : "You are a guest: this browser remembers you, with no password."}
        </p>
      </div>
      <div class="row">
        {!username && (
          <button type="button" class="button primary small" onClick={show(UsernameDialog)}>
            Take a username
          </button>
        )}
        <button type="button" class="button small" onClick={show(RenameDialog)}>
          Change name
        </button>
        {username ? (
          <button type="button" class="button small" onClick={show(RenewCodeDialog)}>
            {recoverable ? "New recovery code" : "Get a recovery code"}
          </button>
        ) : (
          <button type="button" class="button small" onClick={show(LoginDialog)}>
            Log in
          </button>
        )}
        {!username && (
          <button type="button" class="button small" onClick={show(DeviceDialog)}>
            Use another device
          </button>
        )}
        <button type="button" class="button small" onClick={show(SwitchDialog)}>
          Switch player
        </button>
        <button
          type="button"
          class="button quiet small"
          onClick={username ? () => leaving.run(logOut) : show(GuestLogoutDialog)}
        >
          Log out
        </button>
        <button type="button" class="button quiet small danger" onClick={show(DeleteDialog)}>
          Delete account
        </button>
      </div>
      {muted && <p class="alert small">{muted}</p>}
      {recoverable === false && (
        <p class="alert small">You have no recovery code yet, so a forgotten password could not be reset.</p>
      )}
      <Refusal>{leaving.error}</Refusal>
      {Open && <Open onClose={() => setDialog({})} />}
    </section>
  );
}
