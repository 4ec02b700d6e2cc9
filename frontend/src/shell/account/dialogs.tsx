import { deleteAccount, logIn, logOut, takeUsername, usePlayer } from "../lib/session";
import { FormDialog } from "../ui/FormDialog";

interface Props {
  onClose(): void;
}

const login = (field: (name: string) => string) => ({
  username: field("username"),
  password: field("password"),
});

export function LoginDialog({ onClose }: Props) {
  return (
    <FormDialog
      title="Welcome back"
      confirm="Log in"
      submit={(field) => logIn(login(field))}
      onClose={onClose}
    >
      {usePlayer() && <p>The games that you have played as a guest come with you.</p>}
      <LoginFields password="current-password" />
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
      <p>Log in with these on any device. We ask for no email, so a forgotten password cannot be reset.</p>
      <LoginFields password="new-password" />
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
      <p class="muted">Your moves stay in the logs of your games, with no name beside them.</p>
    </FormDialog>
  );
}

function LoginFields({ password }: { password: "current-password" | "new-password" }) {
  return (
    <>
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
      <label class="field">
        Password
        <input name="password" type="password" autocomplete={password} required />
      </label>
    </>
  );
}
