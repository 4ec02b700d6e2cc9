import crown from "icon:crown";

import { Avatar } from "../../sdk/ui/Avatar";
import { podiumOf } from "../lib/ranking";
import { figure, ordinal } from "../lib/words";
import type { Standing } from "../types";
import "./podium.css";

const NAMED = 8;

export function Podium({ standings }: { standings: Standing[] }) {
  const steps = podiumOf(standings);
  if (steps.length === 0) return <p class="ga-no-podium muted">Nobody has scored.</p>;
  return (
    <ol class="ga-podium" aria-label="Podium">
      {steps.map((tied, step) => (
        <Step key={step} step={step} tied={tied} />
      ))}
    </ol>
  );
}

function Step({ step, tied }: { step: number; tied: Standing[] }) {
  const named = tied.length > NAMED ? tied.slice(0, NAMED - 1) : tied;
  const { rank, points } = tied[0]!;
  return (
    <li data-step={step + 1}>
      <div class="ga-winners" data-crowd={tied.length > 4 ? "many" : tied.length > 1 ? "few" : "one"}>
        {step === 0 && <img src={crown} alt="" />}
        {named.map(({ member, name }) => (
          <span key={member}>
            <Avatar seat={member} name={name} />
            <bdi>{name}</bdi>
          </span>
        ))}
        {named !== tied && <span>and {tied.length - named.length} more</span>}
      </div>
      <div class="ga-toadstool">
        <b>{ordinal(rank)}</b>
        <span>
          <b>{figure(points)}</b> points
        </span>
      </div>
    </li>
  );
}
