import basket from "icon:basket";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Account } from "../account/Account";
import { LoginDialog } from "../account/dialogs";
import { KnownGuests } from "../account/KnownGuests";
import { useLoad } from "../../sdk/lib/async";
import { useTitle } from "../../sdk/lib/navigation";
import { refreshSession, useOtherGuests, usePlayer } from "../../sdk/lib/session";
import { FrontPart } from "../fronts/FrontPart";
import { useFronts } from "../fronts/load";
import { games } from "../lib/catalogue";
import { Pager, usePages } from "../lists/paging";
import { RoomGrid } from "../lists/RoomGrid";
import { MyTeams } from "../team/MyTeams";
import { Failure, Loading, Notice } from "../../sdk/ui/states";

export default function Me() {
  useTitle("My games");
  const session = useLoad("session", () => refreshSession());
  const player = usePlayer();
  const fronts = useFronts(games) ?? [];

  if (session.error) return <Failure error={session.error} retry={session.reload} />;
  if (player === undefined) return <Loading />;
  if (player === null) return <Stranger />;
  return (
    <div class="me" key={player.id}>
      <header class="page-head">
        <h1>My games</h1>
      </header>
      <Account player={player} />
      <Shelf title="Carry on" status="playing">
        You have no unfinished game. <a href="/">Start one</a>
      </Shelf>
      <MyTeams />
      <div class="records">
        {fronts.map(
          (front) =>
            front.module.record && (
              <section key={front.game.name} class="panel stack">
                <h2>{front.game.title}</h2>
                <FrontPart front={front} mount={front.module.record} />
              </section>
            ),
        )}
      </div>
      <Shelf title="History" status="ended">
        The games that you finish are kept here, each with its replay.
      </Shelf>
    </div>
  );
}

function Shelf({ title, status, children }: { title: string; status: string; children: ComponentChildren }) {
  const pages = usePages("me/rooms", { status });
  return (
    <section class="shelf" aria-label={title}>
      <h2>{title}</h2>
      <RoomGrid page={pages}>
        <p>{children}</p>
      </RoomGrid>
      <Pager pages={pages} />
    </section>
  );
}

function Stranger() {
  const [loggingIn, setLoggingIn] = useState(false);
  const others = useOtherGuests();
  return (
    <Notice icon={basket} title="Your basket is empty" heading="h1">
      <p class="muted">
        Play a game and it will be kept here, with no sign-up. Been before? Log in to find yours.
      </p>
      <div class="row">
        <a class="button primary" href="/">
          Start a game
        </a>
        <button type="button" class="button" onClick={() => setLoggingIn(true)}>
          Log in
        </button>
      </div>
      {others.length > 0 && (
        <section class="panel stack known-here" aria-label="Played here before">
          <h2>Played here before</h2>
          <KnownGuests />
        </section>
      )}
      {loggingIn && <LoginDialog onClose={() => setLoggingIn(false)} />}
    </Notice>
  );
}
