import "../pages/pages.css";
import "./stars.css";

export function RunFigures({ label, solved, best }: { label: string; solved: number; best?: number }) {
  return (
    <dl class="sp-figures sp-run-figures">
      <div>
        <dt>{label}</dt>
        <dd>{solved}</dd>
      </div>
      <div>
        <dt>Your best</dt>
        <dd>{best ?? "…"}</dd>
      </div>
    </dl>
  );
}
