import type { Wire } from "../../sdk/wire";
import { useApi } from "../../sdk/lib/async";
import { isolated } from "../../sdk/lib/names";
import { ago } from "../lib/words";
import { counted, listed } from "../../sdk/lib/words";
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
                {counted(games, "game")} · {ago(met, Date.now())}
              </small>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
