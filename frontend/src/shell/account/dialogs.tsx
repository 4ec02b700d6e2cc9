import { useState } from "preact/hooks";
import { deleteAccount, logIn, logOut, takeUsername, usePlayer } from "../../sdk/lib/session";
import { FormDialog } from "../../sdk/ui/FormDialog";
import { GuestGamesField, keepsGuest, PasswordField, UsernameField } from "./fields";
import { RecoverDialog } from "./recovery";

interface Props {
  onClose(): void;
}

const login = (field: (name: string) => string) => ({
  username: field("username"),
  password: field("password"),
});

export function LoginDialog({ onClose }: Props) {
  const [forgotten, setForgotten] = useState(false);
  if (forgotten) return <RecoverDialog onClose={onClose} />;
  return (
    <FormDialog
      title="Welcome back"
      confirm="Log in"
      submit={(field) => logIn({ ...login(field), keep_guest: keepsGuest(field) })}
      onClose={onClose}
    >
      <UsernameField />
      <PasswordField />
      <GuestGamesField />
      <p class="small">
        <button type="button" class="text-button" onClick={() => setForgotten(true)}>
          Forgot your password?
        </button>
      </p>
    </FormDialog>
  );
}

export function UsernameDialog({ onClose }: Props) {
  return (
    <FormDialog
      title="Keep your games"
      confirm="Create login"
      submit={(field) => takeUsername(login(field))}
      onClose={onClose}
    >
      <p>Log in with these on any device. We ask for no email: you get a recovery code instead.</p>
      <UsernameField />
      <PasswordField isNew />
    </FormDialog>
  );
}

export function GuestLogoutDialog({ onClose }: Props) {
  return (
    <FormDialog title="Log out for good?" confirm="Log out anyway" submit={logOut} onClose={onClose}>
      <p>
        This device forgets you, and a guest has no password to come back with. Unless you are on another
        device too, you lose your seats and your record.
      </p>
      <p class="muted">To keep them, take a username, or choose Switch player instead.</p>
    </FormDialog>
  );
}

export function DeleteDialog({ onClose }: Props) {
  const player = usePlayer();
  const username = player?.username;
  return (
    <FormDialog
      title="Delete your account?"
      confirm="Delete for ever"
      submit={(field) => deleteAccount(username ? field("password") : "")}
      onClose={onClose}
    >
      <p>
        This erases{" "}
        <b>
          <bdi>{player?.name}</bdi>
        </b>
        {username ? `, the login ${username}` : ""} and all of your chat messages. It cannot be undone.
      </p>
      <p class="muted">
        Your moves stay in the logs of your games, with no name beside them. So does any name that you typed
        into a game, such as a guest’s. A report about you that is still waiting is kept until a moderator has
        read it.
      </p>
      {username && <PasswordField autofocus />}
    </FormDialog>
  );
}
