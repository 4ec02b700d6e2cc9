import { useState } from "preact/hooks";
import { DeviceDialog } from "../../shell/account/DeviceDialog";
import { apiUrl } from "../../sdk/lib/api";
import { useTitle } from "../../sdk/lib/navigation";
import { recall, remember } from "../../sdk/lib/preferences";
import { gatheringPath } from "../../sdk/lib/rooms";
import { Glyph } from "../../sdk/ui/Glyph";
import { singleClicksOnly } from "../lib/presses";
import { usePolled } from "../lib/requests";
import { DialogButton } from "../parts/DialogButton";
import { Podium } from "../parts/Podium";
import type { Gathering, HostDesk, Now } from "../types";
import { ClassList } from "./ClassList";
import { Door } from "./Door";
import type { Draft } from "./draft";
import { EndButton } from "./EndButton";
import { LatestRound } from "./LatestRound";
import { Newcomers } from "./Newcomers";
import { NextRound } from "./NextRound";
import { People } from "./People";
import "./host.css";

/** The host's page. What needs them now comes first. */
export function Desk({ gathering, now, draft }: { gathering: Gathering; now: Now; draft: Draft }) {
  const { id, title, status, round, latest, queued } = gathering;
  useTitle(`Hosting ${title}`);
  const closed = status === "closed";
  const desk = usePolled<HostDesk>(
    `gatherings/${id}/desk`,
    `${status} ${round} ${queued} ${gathering.players}`,
  );
  const [showsLabels, showLabels] = useShownLabels();
  const labelOf = (number: number) =>
    (showsLabels && desk.data?.people.find(({ member }) => member === number)?.label) || "";

  return (
    <div class="ga-desk" data-status={status} onClickCapture={singleClicksOnly}>
      <header class="ga-desk-head">
        <h1 dir="auto">{title}</h1>
        {gathering.class_mode && <span class="tag info">Class mode</span>}
        {closed && <span class="tag">Ended</span>}
        <a class="button moss" href={`${gatheringPath(id)}/screen`} target={`screen-${id}`}>
          <Glyph name="eye" /> Open the projector view
        </a>
      </header>
      <div class="stack">
        <Newcomers gathering={gathering} labelOf={labelOf} />
        {round === 0 && !closed && <Door gathering={gathering} />}
        {closed && (
          <section class="panel ga-finale" aria-label="The winners">
            <Podium standings={gathering.standings} />
          </section>
        )}
        {latest && (
          <LatestRound gathering={gathering} round={latest} now={now} stuck={desk.data?.stuck ?? []} />
        )}
        {!closed && <NextRound gathering={gathering} now={now} desk={desk} draft={draft} />}
      </div>
      <div class="stack">
        {round > 0 && !closed && <Door gathering={gathering} />}
        <People gathering={gathering} desk={desk} labelOf={labelOf} showsLabels={showsLabels} />
        {gathering.class_mode && (
          <ClassList gathering={gathering} desk={desk} showsLabels={showsLabels} onShowLabels={showLabels} />
        )}
        <Closing gathering={gathering} />
      </div>
    </div>
  );
}

/** This page may be projected, so names that were hidden stay hidden after a reload or a visit to a table. */
function useShownLabels() {
  const [shown, setShown] = useState(() => recall("labels") !== "hidden");
  function show(wanted: boolean) {
    remember("labels", wanted ? "shown" : "hidden");
    setShown(wanted);
  }
  return [shown, show] as const;
}

function Closing({ gathering }: { gathering: Gathering }) {
  const { id, status, round, you } = gathering;
  return (
    <section class="panel stack" aria-labelledby="closing-title">
      <h2 id="closing-title">This gathering</h2>
      {round > 0 && (
        <div class="row">
          <a class="button small" href={apiUrl(`gatherings/${id}/results.csv`)} download>
            <Glyph name="download" /> Results (CSV)
          </a>
          {you.may_watch && (
            <a class="button small" href={apiUrl(`gatherings/${id}/archive.zip`)} download>
              <Glyph name="download" /> All logs (ZIP)
            </a>
          )}
        </div>
      )}
      <div class="row">
        <DialogButton label="Use another device">{(close) => <DeviceDialog onClose={close} />}</DialogButton>
        {status !== "closed" && <EndButton gathering={gathering} />}
      </div>
    </section>
  );
}
