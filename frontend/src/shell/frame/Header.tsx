import { useEffect, useState } from "preact/hooks";
import { MuteButton } from "../alive/MuteButton";
import logo from "../../sdk/ui/logo.svg";
import { Glyph } from "../../sdk/ui/Glyph";
import { menu } from "./routes";
import { ThemeSwitch } from "./ThemeSwitch";
import { siteName } from "../../sdk/lib/site";

/** A longer name is set smaller on a phone. */
const SHORT_NAME = 10;

export function Header({ path }: { path: string }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);

  useEffect(() => {
    if (!open) return;
    const closeUnlessToggled = ({ target }: Event) => {
      if (!(target as Element).closest(".menu-button")) close();
    };
    addEventListener("click", closeUnlessToggled, { capture: true });
    return () => removeEventListener("click", closeUnlessToggled, { capture: true });
  }, [open]);

  return (
    <header class="masthead" onKeyDown={(event) => event.key === "Escape" && close()}>
      <a class="brand" href="/">
        <img src={logo} alt="" />
        <span class={siteName.length > SHORT_NAME ? "long" : undefined}>{siteName}</span>
      </a>
      <button
        type="button"
        class="button quiet menu-button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Glyph name={open ? "close" : "menu"} /> <span>Menu</span>
      </button>
      <nav class={open ? "nav open" : "nav"} aria-label="Main">
        {menu.map((link) => (
          <a href={link.path} aria-current={link.path === path ? "page" : undefined}>
            {link.label}
          </a>
        ))}
      </nav>
      <MuteButton />
      <ThemeSwitch />
    </header>
  );
}
