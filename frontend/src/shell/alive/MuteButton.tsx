import { useStore } from "../../sdk/lib/store";
import { Glyph } from "../../sdk/ui/Glyph";
import { muted } from "./settings";

export function MuteButton() {
  const silent = useStore(muted);
  const label = silent ? "Turn sounds on" : "Mute sounds";
  return (
    <button
      type="button"
      class="button quiet round"
      aria-label={label}
      title={label}
      onClick={() => muted.set(!silent)}
    >
      <Glyph name={silent ? "muted" : "sound"} />
    </button>
  );
}
