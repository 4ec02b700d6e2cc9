import type { Wire } from "../game";
import { useApi } from "../lib/async";
import { isolated } from "../lib/names";
import { ago, count, listed } from "../lib/words";
import { teamPath } from "./requests";
import "./team.css";

export function MyTeams() {
  const teams = useApi<Wire["TeamOutlines"]>("me/teams").data?.results ?? [];
  if (teams.length === 0) return null;
  return (
    <section class="shelf" aria-label="Your teams">
      <h2>Your teams</h2>
      <ul class="my-teams">
        {teams.map(({ id, names, games, met }) => (
          <li key={id}>
            <a class="panel" href={teamPath(id)}>
              <b>With {listed(names.map(isolated))}</b>
              <small class="muted">
                {count(games, "game")} · {ago(met, Date.now())}
              </small>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
