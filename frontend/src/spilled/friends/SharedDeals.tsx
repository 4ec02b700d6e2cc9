import { listed, useApi, type Wire } from "../../sdk";
import { dealName, dealPath } from "./links";

/** The way back to the results of links that the player has sent or accepted. */
export function SharedDeals() {
  const { data } = useApi<Wire["SpilledChallenges"]>("spilled/challenges");
  if (!data?.results.length) return null;
  return (
    <div>
      <p>
        <b>Deals shared with friends</b>
      </p>
      <ul>
        {data.results.map((link) => {
          const others = link.rivals.filter(({ you }) => !you).map(({ name }) => name);
          const named = others.length > 3 ? [...others.slice(0, 2), `${others.length - 2} more`] : others;
          return (
            <li key={link.code}>
              <a href={dealPath(link.code)}>{dealName(link)}</a>
              {named.length > 0 ? `, with ${listed(named)}` : ", not yet taken up"}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
