import { counted, Failure, Loading, useApi, type Wire } from "../../sdk";
import { total } from "../words/names";
import "./daily.css";

type Figures = Wire["SpilledCrowd"];

/** How everyone's first attempts at a daily went. Only for one who has finished it. */
export function Crowd({ date }: { date: string }) {
  const { data, error, reload } = useApi<Figures>(`spilled/daily/crowd?date=${date}`);
  return (
    <section class="sp-crowd panel stack" aria-labelledby="sp-crowd">
      <h2 id="sp-crowd">Everyone’s first attempt</h2>
      {data ? <Findings crowd={data} /> : error ? <Failure error={error} retry={reload} /> : <Loading />}
    </section>
  );
}

const ENDINGS = [
  ["clean", "won unaided"],
  ["helped", "won with help"],
  ["lost", "ran out of time"],
] as const;

function Findings({ crowd }: { crowd: Figures }) {
  const { players, days, slips, mine, counting } = crowd;
  if (players === 0)
    return <p>{counting ? "Still counting." : "Nobody has finished this one at first sight yet."}</p>;
  const percent = (count: number) => `${Math.round((100 * count) / players)}%`;
  const ended = (ending: (typeof ENDINGS)[number][0]) => total(days.map((day) => day[ending]));
  return (
    <>
      <p>
        <b>
          {players === 1 && mine ? "You are the first to finish." : `${counted(players, "player")} so far.`}
        </b>{" "}
        {yours(mine)} {counting && "More are being counted."}
      </p>
      <div class="sp-split" aria-hidden="true">
        {ENDINGS.map(
          ([ending]) =>
            ended(ending) > 0 && <i key={ending} data-ending={ending} style={{ flexGrow: ended(ending) }} />,
        )}
      </div>
      <ul class="sp-key">
        {ENDINGS.map(([ending, words]) => (
          <li key={ending}>
            <i data-ending={ending} /> <b>{percent(ended(ending))}</b> {words}
          </li>
        ))}
      </ul>
      {slips.length > 0 && (
        <div class="sp-slips">
          <div>
            <h3>Where they left the winning path</h3>
            <SlipChart crowd={crowd} />
          </div>
          <div>
            <h3>The commonest slips</h3>
            <ol>
              {slips.map(({ day, move, players: count }) => (
                <li key={`${day} ${move}`}>
                  <span>
                    Day {day}: <b>{move}</b>{" "}
                    {mine?.day === day && mine.move === move && <span class="tag">You</span>}
                  </span>
                  <span class="muted">{counted(count, "player")}</span>
                </li>
              ))}
            </ol>
          </div>
        </div>
      )}
    </>
  );
}

function yours(mine: Figures["mine"]): string {
  if (!mine) return "You knew the deal, so yours is not among them.";
  if (mine.ending === "lost") return `You left the winning path on day ${mine.day}.`;
  return `You won on day ${mine.day}, ${mine.ending === "clean" ? "unaided" : "with help"}.`;
}

function SlipChart({ crowd: { days, mine } }: { crowd: Figures }) {
  const most = Math.max(...days.map(({ lost }) => lost));
  return (
    <ol class="sp-slip-chart">
      {days.map(({ day, lost }) => (
        <li key={day} data-mine={(mine?.ending === "lost" && mine.day === day) || undefined}>
          <span class="sr-only">
            Day {day}: {counted(lost, "player")}
          </span>
          <b aria-hidden="true">{lost > 0 && lost.toLocaleString("en", { notation: "compact" })}</b>
          <i style={{ "--share": String(lost / most) }} />
          <span aria-hidden="true">Day {day}</span>
        </li>
      ))}
    </ol>
  );
}
