import type { JournalEntry, LogEvent } from "../../sdk/contract";
import { counted } from "../../sdk/lib/words";

interface Props {
  event: LogEvent;
  entry: JournalEntry;
  abandoned: boolean;
}

/** The event under the cursor: in words, and as the log holds it. */
export function Moment({ event, entry, abandoned }: Props) {
  const sealed = event.sealed && `${counted(atob(event.sealed).length, "byte")}, encrypted`;
  return (
    <section class="panel moment" aria-label="This event">
      <div class="stack">
        <h2>{entry.title}</h2>
        {abandoned && <p class="tag">Abandoned: a later rewind took this back</p>}
        <div class="small">
          {entry.lines?.map((line) => (
            <p>{line}</p>
          ))}
        </div>
      </div>
      <div class="stack">
        <dl class="moment-record small">
          <dt>Event</dt>
          <dd>
            {event.seq}, on{" "}
            {new Date(event.at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" })}
          </dd>
          <dt>Hash</dt>
          <dd>
            <code>{event.hash}</code>
          </dd>
          <dt>Follows</dt>
          <dd>{event.prev ? <code>{event.prev}</code> : "Nothing: it starts the chain."}</dd>
          {sealed && (
            <>
              <dt>Sealed</dt>
              <dd>{sealed}, whether or not it holds a secret. The end of the game reveals the key.</dd>
            </>
          )}
        </dl>
        <details class="small">
          <summary>The event as JSON</summary>
          <pre class="json">{JSON.stringify({ ...event, sealed: sealed && `(${sealed})` }, null, 2)}</pre>
        </details>
      </div>
    </section>
  );
}
