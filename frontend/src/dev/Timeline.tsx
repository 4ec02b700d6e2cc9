import { useLayoutEffect, useRef } from "preact/hooks";
import { seatColour } from "../sdk/ui/Avatar";
import { client } from "./client";
import type { Row, Shown, Table } from "./types";
import { fieldsInWords, nameOf } from "./words";

const MARKS = { same: "", differs: "differs", failed: "fails", unreached: "" };

export function Timeline({ shown, table }: { shown: Shown; table: Table }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // Not scrollIntoView, which would scroll the page too.
    const box = list.current!;
    const row = box.querySelector<HTMLElement>("[aria-current]");
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight + 4 - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), row.offsetTop - 4);
  }, [table.cursor, shown.branch]);

  return (
    <section class="dev-card dev-timeline" aria-label="Steps">
      <header>
        <h2>Steps</h2>
        <select
          aria-label="Branch"
          value={shown.branch}
          onChange={({ currentTarget }) => client.run({ do: "go", branch: Number(currentTarget.value) })}
        >
          {shown.branches.map(({ number, title, length }) => (
            <option key={number} value={number}>
              Branch {number}: {title}, to step {length - 1}
            </option>
          ))}
        </select>
      </header>
      <ol ref={list} class="dev-scroll">
        {table.rows.map((row) => (
          <li key={row.step}>
            <button
              type="button"
              data-status={row.status}
              data-later={String(row.step > table.cursor)}
              aria-current={row.step === table.cursor ? "step" : undefined}
              onClick={() => client.run({ do: "go", step: row.step })}
            >
              <span class="muted">{row.step}</span>
              <Words {...row} />
              {row.loaded && <span class="tag info">loaded</span>}
              {MARKS[row.status] && (
                <span class={row.status === "failed" ? "tag bad" : "tag"}>{MARKS[row.status]}</span>
              )}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Words({ seat, action, wait }: Row) {
  const byClock = !action || action.type === "time_up" || action.type === "time_back";
  return (
    <>
      <i style={{ background: byClock ? "var(--line-strong)" : seatColour(seat) }} />
      <b>{byClock ? "Clock" : nameOf(seat)}</b>
      <code>
        {action ? action.type : `+${wait! / 1000} s`}{" "}
        <span class="muted">{action && fieldsInWords(action)}</span>
      </code>
    </>
  );
}
