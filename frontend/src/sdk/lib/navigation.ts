import { useEffect } from "preact/hooks";
import { mended } from "./links";
import { Store, useStore } from "./store";
import { siteName } from "./site";

const address = new Store(arrive());

export const useAddress = () => useStore(address);

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  address.set(arrive());
  if (!replace) scrollTo(0, 0);
}

export function useTitle(title: string | null): void {
  useEffect(() => {
    document.title = title ? `${title} · ${siteName}` : siteName;
  }, [title]);
}

/** Makes the Back button, and plain links to the app's own pages, work without a page load. */
export function followLinks(): void {
  addEventListener("popstate", () => address.set(arrive()));
  addEventListener("click", (click) => {
    const link = click.target instanceof Element ? click.target.closest("a") : null;
    const modified = click.button !== 0 || click.metaKey || click.ctrlKey || click.shiftKey || click.altKey;
    if (!link || modified || click.defaultPrevented || !isAppLink(link)) return;
    click.preventDefault();
    navigate(link.href);
  });
}

function arrive(): URL {
  const meant = mended(new URL(location.href));
  if (meant.href !== location.href) history.replaceState(null, "", meant);
  return meant;
}

function isAppLink(link: HTMLAnchorElement): boolean {
  return (
    link.origin === location.origin &&
    !link.target &&
    !link.hasAttribute("download") &&
    !link.getAttribute("href")?.startsWith("#") &&
    !/^\/(api|admin|static)\//.test(link.pathname)
  );
}
