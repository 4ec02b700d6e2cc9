import { useState } from "preact/hooks";
import { deleteAccount, logIn, logOut, takeUsername, usePlayer } from "../lib/session";
import { FormDialog } from "../ui/FormDialog";
import { PasswordField, UsernameField } from "./fields";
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
  const guest = usePlayer();
  if (forgotten) return <RecoverDialog onClose={onClose} />;
  return (
    <FormDialog
      title="Welcome back"
      confirm="Log in"
      submit={(field) => logIn(login(field))}
      onClose={onClose}
    >
      {guest && <p>The games that you have played as a guest come with you.</p>}
      <UsernameField />
      <PasswordField />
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
        A guest has no way back in: you would lose your seats and your record. Take a username to keep them.
      </p>
    </FormDialog>
  );
}

export function DeleteDialog({ onClose }: Props) {
  return (
    <FormDialog
      title="Delete your account?"
      confirm="Delete for ever"
      submit={deleteAccount}
      onClose={onClose}
    >
      <p>Your name, login and chat messages are erased, and this cannot be undone.</p>
      <p class="muted">
        Your moves stay in the logs of your games, with no name beside them. So does any name that you typed
        into a game, such as a guest’s.
      </p>
    </FormDialog>
  );
}
