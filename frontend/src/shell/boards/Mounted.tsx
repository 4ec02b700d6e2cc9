// The one place where a game's code is given an element to draw in.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Lifetime, Mount, Styling } from "../../sdk/contract";
import { ErrorBoundary } from "../../sdk/ui/states";
import "./mounted.css";

/** The stylesheet of the shadow root that a module draws in. Null if it draws in the page itself. */
export type Styles = CSSStyleSheet | null;

export function stylesFor({ pageStyles }: Styling, css: string): Styles {
  // The Content-Security-Policy forbids a <style>, but not a constructed sheet.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  if (!pageStyles) return sheet;
  if (css) document.adoptedStyleSheets.push(sheet);
  return null;
}

interface Props<Drawn, Given> {
  mount: Mount<Drawn, Given & Lifetime>;
  styles: Styles;
  /** Read once, when it is mounted. */
  tools?: Given;
  props(): Drawn;
  /** It is drawn again only when one of these changes, so that a redraw does not disturb what is being typed. */
  changes: unknown[];
  /** Without one, what is drawn with `pageStyles` takes part in the layout around the element. */
  class?: string;
}

export function Mounted<Drawn, Given = unknown>(props: Props<Drawn, Given>) {
  return (
    <ErrorBoundary>
      <Host {...props} />
    </ErrorBoundary>
  );
}

function Host<Drawn, Given>({ mount, styles, tools, props, changes, class: name }: Props<Drawn, Given>) {
  const host = useRef<HTMLDivElement>(null);
  const draw = useRef<(props: Drawn) => void>(null);

  useLayoutEffect(() => {
    const life = new AbortController();
    const element = styles ? shadowed(host.current!, styles) : host.current!;
    draw.current = mount(element, { ...tools!, signal: life.signal });
    return () => life.abort();
  }, []);
  useLayoutEffect(() => void draw.current?.(props()), changes);

  return <div ref={host} class={name ?? (styles ? "shadow-host" : "mounted")} />;
}

function shadowed(host: HTMLElement, styles: CSSStyleSheet): HTMLElement {
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [styles];
  return root.appendChild(document.createElement("div"));
}

/** For a game's functions that the page calls as it draws itself, where an error would take it down. */
export function guarded<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    reportError(error);
  }
}
