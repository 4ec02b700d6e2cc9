import { useState } from "preact/hooks";
import { api } from "../../sdk/lib/api";
import { useTask } from "../../sdk/lib/async";
import { type Reportable, ReportDialog } from "../../shell/safety/ReportDialog";
import "../../shell/safety/safety.css";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";
import type { Gathering, Place } from "../types";

/** Reports the title or a name. A phone knows only the leaders, so it asks for the others first. */
export function Report({ place: { id, you } }: { place: Place }) {
  const [subjects, setSubjects] = useState<Reportable["subjects"] | null>(null);
  const task = useTask();

  async function open() {
    const { title, members } = await api.get<Gathering>(`gatherings/${id}`);
    const others = members.filter(({ member }) => member !== you.member);
    setSubjects([
      { label: `The title “${title}”`, body: {} },
      ...others.map(({ member, name }) => ({ label: `The name “${name}”`, body: { member } })),
    ]);
  }

  return (
    <>
      <button type="button" class="button quiet small" onClick={() => task.run(open)}>
        <Glyph name="flag" /> Report
      </button>
      <Refusal>{task.error}</Refusal>
      {subjects && (
        <ReportDialog
          route={`gatherings/${id}/reports`}
          subjects={subjects}
          onClose={() => setSubjects(null)}
        />
      )}
    </>
  );
}
