import hedgehog from "icon:hedgehog";
import { games, variants } from "../lib/catalogue";
import { navigate, useAddress, useTitle } from "../../sdk/lib/navigation";
import { OneOf } from "../ui/OneOf";
import { Pager, usePages } from "../lists/paging";
import { RoomGrid } from "../lists/RoomGrid";
import { useLobby } from "../live/lobby";
import { Choice } from "../../sdk/ui/Choice";
import { Notice } from "../../sdk/ui/states";

const ALL = { label: "All", value: { game: "", variant: "" } };
const VARIANTS = variants.map(({ game, name, title }) => ({
  label: title,
  value: { game: game.name, variant: name },
}));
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
  const { choices, played } = gameFilter(searchParams);
  const status = STATUSES.find(({ value }) => value === searchParams.get("status"))?.value ?? "";
  const pages = usePages("rooms", {
    ...played,
    ...(["live", "open"].includes(status) ? { [status]: "true" } : { status }),
  });
  const lost = useLobby(pages.reload);

  function filter(changes: Record<string, string>) {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    navigate(address.href, { replace: true });
  }

  return (
    <section class="shelf">
      <header class="page-head">
        <h1>Lobby</h1>
        <p class="muted">
          Every public game, as it happens. Watch one, replay one, or sit down at an open table.
        </p>
      </header>
      <div class="filters">
        {variants.length > 1 && (
          <OneOf label="Game" hideLabel options={choices} value={played} onChange={filter} />
        )}
        <Choice
          label="Status"
          hideLabel
          options={STATUSES}
          value={status}
          onChange={(status) => filter({ status })}
        />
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
              : played.game || status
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

/** An address may name a game and no variant. That then becomes one more choice. */
function gameFilter(query: URLSearchParams) {
  const choices = [ALL, ...VARIANTS];
  const game = games.find(({ name }) => name === query.get("game"));
  if (!game) return { choices, played: ALL.value };
  const own = VARIANTS.filter(({ value }) => value.game === game.name);
  const named = own.length === 1 ? own[0] : own.find(({ value }) => value.variant === query.get("variant"));
  if (named) return { choices, played: named.value };
  const whole = { label: `All of ${game.title}`, value: { game: game.name, variant: "" } };
  return { choices: [...choices, whole], played: whole.value };
}
