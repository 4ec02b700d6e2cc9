import { useState } from "preact/hooks";
import logo from "../art/logo.svg";
import { Glyph } from "../ui/Glyph";
import { pages } from "./routes";
import { ThemeSwitch } from "./ThemeSwitch";

const LINKS = [{ path: "/", label: "Play" }, ...pages.filter((page) => page.label)];

export function Header({ path }: { path: string }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <header class="masthead" onKeyDown={(event) => event.key === "Escape" && close()}>
      <a class="brand" href="/" onClick={close}>
        <img src={logo} alt="" />
        Toadstool
      </a>
      <button
        type="button"
        class="button quiet menu-button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Glyph name={open ? "close" : "menu"} /> Menu
      </button>
      <nav class={open ? "nav open" : "nav"} aria-label="Main">
        {LINKS.map((link) => (
          <a href={link.path} aria-current={link.path === path ? "page" : undefined} onClick={close}>
            {link.label}
          </a>
        ))}
      </nav>
      <ThemeSwitch />
    </header>
  );
}
