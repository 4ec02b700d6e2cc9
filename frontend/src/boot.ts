// Runs before the first paint, and before the app, which may never arrive.
import "./theme";

// The page's own notice shows until the app has drawn something. See templates/app.html.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches(".unstarted button")) location.reload();
});

// Failed downloads do not bubble, so this listens on the way down.
addEventListener("error", noteFailure, { capture: true });

function noteFailure({ target }: Event): void {
  if (target instanceof HTMLLinkElement && target.rel === "stylesheet") askAgainLater(target);
  else document.documentElement.classList.add("troubled");
}

/** Vite asks for each stylesheet only once, so a later page that shares it would be drawn without it. */
function askAgainLater(link: HTMLLinkElement): void {
  const asked = new AbortController();
  const ask = () => {
    asked.abort();
    link.replaceWith(link.cloneNode());
  };
  for (const event of ["online", "server-back", "click"])
    addEventListener(event, ask, { signal: asked.signal });
}
