import { capitalised, counted, Failure, Loading, useApi, type Wire } from "../../sdk";
import { dateOf, useClock } from "../daily/today";
import { SharedDeals } from "../friends/SharedDeals";
import { TrailRecord } from "../trail/TrailRecord";
import "./front.css";

export default function Record() {
  const today = useClock(dateOf);
  const { data, error, reload } = useApi<Wire["SpilledRecord"]>(`spilled/record?date=${today}`);
  if (error) return <Failure error={error} retry={reload} />;
  if (!data) return <Loading />;
  return (
    <div class="stack">
      <table class="sp-record">
        <thead>
          <tr>
            <th scope="col">Difficulty</th>
            <th scope="col">Played</th>
            <th scope="col">Won</th>
            <th scope="col">Clean wins</th>
          </tr>
        </thead>
        <tbody>
          {data.results.map(({ difficulty, played, won, clean }) => (
            <tr key={difficulty}>
              <th scope="row">{capitalised(difficulty)}</th>
              <td>{played}</td>
              <td>{won}</td>
              <td>{clean}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        A win is clean at your first sight of a deal, with no hint, rewind, fork or post-mortem of it. Each
        retry counts as played.
      </p>
      <p>
        <a href="/daily">Daily streak</a>: <b>{counted(data.streak.current, "day")}</b> (best{" "}
        {data.streak.best})
      </p>
      <TrailRecord />
      <SharedDeals />
    </div>
  );
}
