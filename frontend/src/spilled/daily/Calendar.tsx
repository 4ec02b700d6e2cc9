import { useEffect, useState } from "preact/hooks";
import { Failure, Glyph, Loading, useApi, type Wire } from "../../sdk";
import { MushroomIcon } from "../art/symbols";
import { longDate } from "../words/names";
import "./daily.css";

type Played = Wire["SpilledDayPlayed"];

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const monthOf = (date: string) => date.slice(0, 7);

/** A day of a month as YYYY-MM-DD. Like Date, it runs over into the months on either side. */
function dayIn(month: string, day: number, monthsOn = 0): string {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + monthsOn, day);
  return date.toISOString().slice(0, 10);
}

function weeksOf(month: string): string[][] {
  const weeks = [];
  const blanks = (new Date(`${month}-01`).getUTCDay() + 6) % 7;
  for (let monday = 1 - blanks; monthOf(dayIn(month, monday)) <= month; monday += 7) {
    weeks.push(WEEKDAYS.map((_, day) => dayIn(month, monday + day)));
  }
  return weeks;
}

interface Props {
  today: string;
  chosen: string;
}

export function Calendar({ today, chosen }: Props) {
  const { data, error, reload } = useApi<Wire["SpilledArchive"]>("spilled/daily/archive");
  const [month, setMonth] = useState(monthOf(chosen));
  useEffect(() => setMonth(monthOf(chosen)), [chosen]);
  if (!data) return error ? <Failure error={error} retry={reload} /> : <Loading />;

  const played = new Map(data.played.map((each) => [each.date, each]));
  const turn = (months: number, glyph: "first" | "back" | "next" | "last", label: string) => {
    const wanted = monthOf(dayIn(month, 1, months));
    const [, to] = [monthOf(data.first), wanted, monthOf(today)].sort();
    return (
      <button
        type="button"
        class="button quiet round small"
        aria-label={label}
        aria-disabled={to === month}
        onClick={() => setMonth(to!)}
      >
        <Glyph name={glyph} />
      </button>
    );
  };
  const cell = (date: string) => {
    const number = Number(date.slice(8));
    if (date > today) return <span class="sp-to-come">{number}</span>;
    const game = played.get(date);
    return (
      <a
        href={date === today ? "/daily" : `/daily?date=${date}`}
        aria-label={[longDate(date), date === today && "today", game && inWords(game)]
          .filter(Boolean)
          .join(", ")}
        aria-current={date === chosen ? "page" : undefined}
        data-mark={game && markOf(game)}
        data-today={date === today || undefined}
      >
        {number}
        {game && <Mark mark={markOf(game)} />}
      </a>
    );
  };

  return (
    <div class="sp-calendar">
      <div class="sp-month">
        {turn(-12, "first", "A year earlier")}
        {turn(-1, "back", "Previous month")}
        <h3 id="sp-month" aria-live="polite">
          {new Date(`${month}-01`).toLocaleDateString("en-GB", {
            month: "long",
            year: "numeric",
            timeZone: "UTC",
          })}
        </h3>
        {turn(1, "next", "Next month")}
        {turn(12, "last", "A year later")}
      </div>
      <table aria-labelledby="sp-month">
        <thead>
          <tr>
            {WEEKDAYS.map((name, index) => (
              <th key={name} scope="col" abbr={name}>
                {name.slice(0, 2)}
                <i style={{ "--share": String((index + 1) / WEEKDAYS.length) }} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeksOf(month).map((week) => (
            <tr key={week[0]}>
              {week.map((date) => (
                <td key={date}>{monthOf(date) === month && cell(date)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ul class="sp-key" aria-hidden="true">
        {Object.entries(MARKS).map(([mark, words]) => (
          <li key={mark}>
            <Mark mark={mark as keyof typeof MARKS} /> {words}
          </li>
        ))}
      </ul>
    </div>
  );
}

const MARKS = { won: "Won on the day", late: "Won later", lost: "Lost", playing: "Begun" };

function markOf({ status, archive }: Played): keyof typeof MARKS {
  if (status === "won") return archive ? "late" : "won";
  return status === "playing" ? "playing" : "lost";
}

const inWords = (game: Played) => MARKS[markOf(game)].toLowerCase();

function Mark({ mark }: { mark: keyof typeof MARKS }) {
  if (mark === "won") return <MushroomIcon />;
  return <Glyph name={({ late: "check", lost: "close", playing: "pause" } as const)[mark]} />;
}
