import { capitalised, counted, type Wire } from "../../sdk";
import { WEEK } from "../types";
import { helpTaken } from "../words/labels";
import "./friends.css";

type Rival = Wire["SpilledRival"];

/** Results of one deal, side by side. */
export function Rivals({ rivals }: { rivals: Rival[] }) {
  return (
    <ul class="sp-rivals" aria-label="Results">
      {rivals.map(({ name, you, finished, practice, first, later }, index) => (
        <li key={index} data-won={first?.status === "won" || undefined}>
          <b>
            <bdi>{name}</bdi> {you && <span class="tag">You</span>}
          </b>
          {first ? (
            <>
              <span class="sp-rival-week">
                {WEEK.map((day) => (
                  <i
                    key={day}
                    data-day={day < first.day ? "played" : day === first.day ? first.status : undefined}
                  />
                ))}
              </span>
              <span>
                {capitalised(inWords(first))}
                {practice && ", knowing the deal"}
              </span>
              {later?.status === "won" && <span class="muted small">Then {inWords(later)}</span>}
            </>
          ) : (
            <span class="muted">{finished ? "Finished. Finish yours to see how." : "Still playing"}</span>
          )}
        </li>
      ))}
    </ul>
  );
}

function inWords(outcome: NonNullable<Rival["first"]>): string {
  const { status, day, mushrooms_left } = outcome;
  if (status === "closed") return `ended early on day ${day}`;
  const ending = status === "won" ? `won on day ${day}` : `${counted(mushrooms_left, "mushroom")} short`;
  return `${ending} ${helpTaken(outcome.result)}`.trim();
}
