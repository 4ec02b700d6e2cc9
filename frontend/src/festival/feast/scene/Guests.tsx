import hourglass from "icon:hourglass-not-done";
import nauseated from "icon:nauseated-face";
import type { Guest, State } from "../types";
import { FATES, guestLabel, named, patience } from "../words/labels";
import { Cameo, Dish, Portrait, Shield } from "./pieces";
import { Target, type Scene } from "./Target";

const ABREAST = 5;

/** The laid table, and the guests who sit at it. */
export function Guests({ scene, guests }: { scene: Scene; guests: Guest[] }) {
  const rows = Math.ceil(guests.length / ABREAST) || 1;
  return (
    <div
      class="feast-table"
      role="group"
      aria-label="The table"
      style={{ "--rows": rows, "--guests": guests.length || 1 }}
    >
      <div class="feast-seats" style={{ "--abreast": Math.ceil(guests.length / rows) || 1 }}>
        {guests.map((guest) => (
          <Target
            key={guest.id}
            scene={scene}
            choice={{ kind: "serve", guest: guest.id }}
            class="feast-guest"
            verb="Serve"
            label={guestLabel(scene.state, guest)}
          >
            <Diner state={scene.state} guest={guest} />
          </Target>
        ))}
        {guests.length === 0 && (
          <p class="feast-lull">Nobody is waiting. Fill your basket for those to come.</p>
        )}
      </div>
    </div>
  );
}

function Diner({ state, guest }: { state: State; guest: Guest }) {
  const { status, companion } = guest;
  const rounds = patience(guest, state.round);
  const gone = status !== "waiting" && status !== "coming";
  const carried = state.spots[state.places[state.place ?? -1]?.basket.spot ?? -1];
  const risky = (carried?.poisonous && !guest.resistant) || undefined;
  const last = (!gone && !state.ending && rounds === 1) || undefined;
  return (
    <>
      <span class="feast-body" data-status={status} data-last={last}>
        <Portrait guest={guest} />
        {status === "poisoned" && <img class="feast-sick" src={nauseated} alt="" />}
        <span class="feast-traits">
          {guest.resistant && <Shield />}
          {companion !== null && (
            <span class="feast-bond">
              <Cameo guest={state.guests[companion]!} />
            </span>
          )}
        </span>
      </span>
      <span class="feast-setting fest-cloth">
        <span class="feast-card" data-risk={risky} data-status={status}>
          {" "}
          <b>{named(guest)}</b>
          {gone ? <span class="feast-fate">{FATES[status]}</span> : <Dish order={guest.wants} />}
          {!gone && !state.ending && (
            <span class="feast-patience" data-rounds={rounds}>
              {rounds > 1 && <img src={hourglass} alt="" />}
              {rounds === 1 ? "last round" : `${rounds} rounds`}
            </span>
          )}
        </span>
      </span>
    </>
  );
}
