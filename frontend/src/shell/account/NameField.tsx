import { usePlayer } from "../../sdk/lib/session";

export function NameField() {
  const player = usePlayer();
  return (
    <label class="field">
      Your name
      <input name="name" dir="auto" defaultValue={player?.name} autocomplete="nickname" autofocus />
      <small>Everyone in the room sees it. Leave it blank for a woodland one.</small>
    </label>
  );
}
