import { Failure, Loading, useApi, useTitle, type Wire } from "../../sdk";
import { Gallery } from "../cards/Gallery";
import { Primer } from "../cards/Primer";
import "./pages.css";

const DAY = [
  [
    "Choose",
    "a card from the hand and an open area: one with mushrooms and a free place. If none is open, wait.",
  ],
  ["Place", "the critter. It enters the area, and then its own “when played” traits act."],
  ["Rotate", "the other card to the back of the queue. After a wait, both go."],
  ["Gather", "in order of arrival: each critter takes its baskets’ worth, or whatever is left."],
  ["Clear", "any area with no mushrooms. It is gone for good, with every critter in it."],
  ["Night", "falls and movers move, once each: areas from left to right, then in order of arrival."],
  ["Age", "every critter by 1 time. At 0 it leaves."],
];

export default function Cards() {
  useTitle("Cards and rules");
  const { data, error, reload } = useApi<Wire["SpilledCollection"]>("spilled/cards");
  return (
    <div class="sp-collection stack">
      <h1>Cards and rules</h1>
      <div class="panel stack">
        <Primer />
        <details class="sp-day-rules">
          <summary>A day, step by step</summary>
          <ol>
            {DAY.map(([step, rest]) => (
              <li key={step}>
                <b>{step}</b> {rest}
              </li>
            ))}
          </ol>
          <p>
            A critter <b>enters</b> when it is played, summoned or moved. The area’s trait acts first, then
            those of the critters already there, in order of arrival. Changes to baskets and time last, and
            neither falls below 0. You win as soon as the last area is cleared. To try it, take{" "}
            <a href="/tutorial">the tutorial</a>.
          </p>
        </details>
      </div>
      {error && <Failure error={error} retry={reload} />}
      {!data && !error && <Loading />}
      {data?.packs.map(({ id, name, description, cards }) => (
        <section key={id} class="stack" aria-label={name}>
          <div>
            <h2>{name}</h2>
            <p class="muted">{description}</p>
          </div>
          <Gallery cards={cards} />
        </section>
      ))}
    </div>
  );
}
