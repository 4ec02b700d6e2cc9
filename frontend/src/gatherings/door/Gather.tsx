import projector from "icon:film-projector";
import phone from "icon:mobile-phone";
import trophy from "icon:trophy";
import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useTask } from "../../sdk/lib/async";
import { navigate, useTitle } from "../../sdk/lib/navigation";
import { gatheringPath } from "../../sdk/lib/rooms";
import { learnSession } from "../../sdk/lib/session";
import { ago } from "../../shell/lib/words";
import { Choice } from "../../sdk/ui/Choice";
import { Refusal } from "../../sdk/ui/states";
import { CodeBox } from "./CodeBox";
import { useGatherings } from "./current";

const MAX_TITLE_LENGTH = 80;

const KINDS = [
  { value: "party", label: "A party", hint: "People choose their own names, and can chat at their tables." },
  {
    value: "class",
    label: "A class",
    hint: "Class mode: everyone is given a woodland name, and nobody can type to anybody.",
  },
];

const STEPS = [
  { icon: projector, words: "Put the code on a big screen." },
  { icon: phone, words: "Up to 200 join by phone, with no account." },
  { icon: trophy, words: "All tables get the same deal. Who plays it best?" },
];

export default function Gather() {
  useTitle("Host a gathering");
  const [kind, setKind] = useState("party");
  const task = useTask();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const title = new FormData(event.currentTarget as HTMLFormElement).get("title");
    void task.run(async () => {
      const { id } = await api.post<Wire["GatheringCode"]>("gatherings", {
        title,
        class_mode: kind === "class",
      });
      learnSession();
      navigate(gatheringPath(id));
    });
  }

  return (
    <div class="ga-gather stack">
      <header class="page-head">
        <h1>Host a gathering</h1>
        <p class="muted">One code, many tables: for a class, a party or a stream.</p>
      </header>
      <ol class="ga-steps">
        {STEPS.map(({ icon, words }) => (
          <li>
            <img src={icon} alt="" />
            {words}
          </li>
        ))}
      </ol>
      <form class="panel stack" onSubmit={submit}>
        <label class="field">
          What is it called?
          <input
            name="title"
            dir="auto"
            maxLength={MAX_TITLE_LENGTH}
            placeholder="Friday games"
            autocomplete="off"
          />
        </label>
        <Choice label="Who is it for?" options={KINDS} value={kind} onChange={setKind} />
        <Refusal>{task.error}</Refusal>
        <button class="button primary large" aria-disabled={task.busy}>
          Get a code
        </button>
      </form>
      <div class="ga-doorstep">
        <b>Here to play?</b>
        <CodeBox />
      </div>
      <Mine />
    </div>
  );
}

function Mine() {
  const mine = useGatherings();
  if (mine.length === 0) return null;
  return (
    <section class="panel stack" aria-labelledby="mine-title">
      <h2 id="mine-title">Your gatherings</h2>
      <ul class="stack">
        {mine.map(({ id, title, status, hosts, updated_at }) => (
          <li key={id} class="row">
            <a href={gatheringPath(id)} dir="auto">
              {title}
            </a>
            {hosts && <span class="tag info">Host</span>}
            {status !== "closed" && <span class="tag good">Open</span>}
            <span class="muted small">{ago(new Date(updated_at).toISOString(), Date.now())}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
