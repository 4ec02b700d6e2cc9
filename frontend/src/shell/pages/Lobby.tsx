import hedgehog from "icon:hedgehog";
import { games } from "../../games";
import { navigate, useAddress, useTitle } from "../../sdk/lib/navigation";
import { Pager, usePages } from "../lists/paging";
import { RoomGrid } from "../lists/RoomGrid";
import { useLobby } from "../live/lobby";
import { Choice, type Option } from "../../sdk/ui/Choice";
import { Notice } from "../../sdk/ui/states";

const GAMES = [
  { value: "", label: "All" },
  ...games.map(({ name, title }) => ({ value: name, label: title })),
];
const STATUSES = [
  { value: "", label: "Any time" },
  { value: "open", label: "Open tables" },
  { value: "live", label: "Being played" },
  { value: "playing", label: "Unfinished" },
  { value: "ended", label: "Finished" },
];

export default function Lobby() {
  useTitle("Lobby");
  const { searchParams } = useAddress();
  const chosen = (name: string, options: Option<string>[]) =>
    options.find(({ value }) => value === searchParams.get(name))?.value ?? "";
  const game = chosen("game", GAMES);
  const status = chosen("status", STATUSES);
  const pages = usePages(
    "rooms",
    ["live", "open"].includes(status) ? { game, [status]: "true" } : { game, status },
  );
  const lost = useLobby(pages.reload);

  const filter = (name: string) => (value: string) => {
    const address = new URL(location.href);
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
    navigate(address.href, { replace: true });
  };

  return (
    <section class="shelf">
      <header class="page-head">
        <h1>Lobby</h1>
        <p class="muted">
          Every public game, as it happens. Watch one, replay one, or sit down at an open table.
        </p>
      </header>
      <div class="filters">
        <Choice label="Game" hideLabel options={GAMES} value={game} onChange={filter("game")} />
        <Choice label="Status" hideLabel options={STATUSES} value={status} onChange={filter("status")} />
      </div>
      {lost && (
        <p class="alert" role="status">
          This list has stopped updating. Reconnecting…
        </p>
      )}
      <h2 class="sr-only">Games, latest move first</h2>
      <RoomGrid page={pages}>
        <Notice icon={hedgehog} title="Nobody here but a hedgehog" heading="h3">
          <p class="muted">
            {status === "open"
              ? "No table is looking for players. Start a game, and open yours from Invite players."
              : game || status
                ? "No public game fits these filters."
                : "No public game has been played yet."}
          </p>
          <a class="button primary" href="/">
            Start a game
          </a>
        </Notice>
      </RoomGrid>
      <Pager pages={pages} />
    </section>
  );
}
