import { useState } from "preact/hooks";
import { useMedia } from "../../sdk/lib/media";
import { remember } from "../../sdk/lib/preferences";
import { Glyph } from "../../sdk/ui/Glyph";

export function ThemeSwitch() {
  const { dataset } = document.documentElement;
  const system = useMedia("(prefers-color-scheme: dark)") ? "dark" : "light";
  const [theme, setTheme] = useState(dataset.theme ?? "auto");
  const other = (theme === "auto" ? system : theme) === "dark" ? "light" : "dark";

  function flip() {
    // Choosing what the system has chosen goes back to following it.
    const next = other === system ? "auto" : other;
    dataset.theme = next;
    remember("theme", next);
    setTheme(next);
  }

  const label = `Switch to the ${other} theme`;
  return (
    <button type="button" class="button quiet round" aria-label={label} title={label} onClick={flip}>
      <Glyph name={other === "dark" ? "moon" : "sun"} />
    </button>
  );
}
