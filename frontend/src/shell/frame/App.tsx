import snail from "icon:snail";
import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { CaughtUpNotice } from "../account/CaughtUpNotice";
import { FreshRecoveryCode } from "../account/recovery";
import { Woods } from "../art/Woods";
import { useAddress } from "../../sdk/lib/navigation";
import { caughtUp, confirmed, usePlayer } from "../../sdk/lib/session";
import { useStore } from "../../sdk/lib/store";
import { QueueNotice } from "../../sdk/ui/QueueNotice";
import { onDemand } from "../../sdk/ui/Lazy";
import { games } from "../lib/catalogue";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { pageAt } from "./routes";
import "./frame.css";

const Banned = onDemand(async () => (await import("../account/Banned")).Banned);

export function App() {
  const address = useAddress();
  const path = address.pathname.replace(/(.)\/$/, "$1");
  const banned = usePlayer()?.banned;
  const catchUps = useStore(caughtUp).times;
  const main = useRef<HTMLElement>(null);

  // Ask who is playing once for each address, or once for an invite even if it redirects to another room.
  useLayoutEffect(() => confirmed.set(false), [address.hash || address.href]);

  // With no page load, nothing else tells a keyboard or a screen reader that the page has changed.
  const shown = useRef(path);
  useEffect(() => {
    if (shown.current !== path) main.current?.focus({ preventScroll: true });
    shown.current = path;
  }, [path]);

  function skip(event: MouseEvent) {
    event.preventDefault(); // the fragment may hold an invite
    main.current?.focus();
  }

  return (
    <>
      <a class="button skip-link" href="#main" onClick={skip}>
        Skip to the content
      </a>
      <Woods faint={path !== "/"} />
      <Header path={path} />
      <main id="main" class="main" tabIndex={-1} ref={main}>
        <OfflineNotice />
        <QueueNotice toast />
        <CaughtUpNotice />
        {/* Nothing that was fetched or typed for one person may stay for the next. */}
        <Fragment key={catchUps}>{banned ? <Banned told={banned} /> : pageAt(path)}</Fragment>
      </main>
      <FreshRecoveryCode />
      <Footer credits={games.map(({ credit }) => credit)}>
        <p>
          Every move is kept in a log that anyone can <a href="/verify">verify</a>. Bots are welcome: see the{" "}
          <a href="/api/v1/docs">API</a>. <a href="/static/toadstool/licences.txt">Licences</a>.
        </p>
      </Footer>
    </>
  );
}

function OfflineNotice() {
  const [online, setOnline] = useState(navigator.onLine);
  useEffect(() => {
    const update = () => setOnline(navigator.onLine);
    addEventListener("online", update);
    addEventListener("offline", update);
  }, []);

  if (online) return null;
  return (
    <p class="alert toast offline-notice" role="alert">
      <img src={snail} alt="" />
      You are offline. Your games will be here when you are back.
    </p>
  );
}
