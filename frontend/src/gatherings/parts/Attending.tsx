import leaves from "icon:fallen-leaf";
import key from "icon:old-key";
import snail from "icon:snail";
import type { ComponentChildren } from "preact";
import { useTitle } from "../../sdk/lib/navigation";
import { LinkNotice } from "../../shell/room/LinkNotice";
import { Loading, Notice } from "../../sdk/ui/states";
import { CodeBox } from "../door/CodeBox";
import { type Attendance, useAttendance } from "../lib/attendance";
import type { Place } from "../types";
import "./parts.css";

export type Present = Attendance & { place: Place };

/** Draws its children for a member of the gathering, and tells anyone else why not. */
export function Attending({ id, children }: { id: string; children(present: Present): ComponentChildren }) {
  const attendance = useAttendance(id);
  const { link, place } = attendance;
  if (place) {
    return (
      <>
        <div class="ga-link">
          <LinkNotice link={link === "lost" ? link : "live"} />
        </div>
        {children({ ...attendance, place })}
      </>
    );
  }
  if (link === "connecting") return <Loading>Finding the gathering…</Loading>;
  if (link === "removed") return <Removed />;
  if (link === "stranger") return <Stranger />;
  return (
    <Notice icon={snail} title="The server is out of reach" heading="h1">
      <p class="muted" role="status">
        Still trying. You will be back in your place by yourself.
      </p>
    </Notice>
  );
}

function Removed() {
  useTitle("Removed from the gathering");
  return (
    <Notice icon={leaves} title="You are no longer in this gathering" heading="h1">
      <p class="muted" role="alert">
        The host removed you.
      </p>
      <p class="muted small">If they change their mind, this page takes you back in.</p>
      <a class="button primary" href="/">
        Play a game of your own
      </a>
    </Notice>
  );
}

function Stranger() {
  useTitle("Join a gathering");
  return (
    <Notice icon={key} title="You need the code" heading="h1">
      <p class="muted">
        Type the code on the host’s screen. Already in, on another device? Choose <b>Use another device</b>{" "}
        there, or <a href="/me">log in</a>.
      </p>
      <CodeBox />
    </Notice>
  );
}
