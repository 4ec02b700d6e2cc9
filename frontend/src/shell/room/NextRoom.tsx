import { useEffect, useState } from "preact/hooks";
import { useTask } from "../lib/async";
import { navigate } from "../lib/navigation";
import { enterRoom, roomPath } from "../lib/rooms";
import type { Room } from "../live/connection";
import { Refusal } from "../ui/states";

const NOTICE_MS = 5_000;

/** Follows the team to its next game. Whoever opens the room afterwards came for this one, and gets a link. */
export function NextRoom({ room }: { room: Room }) {
  const next = room.next_room;
  const call = next && `${next} ${room.moved_on_at}`;
  const [declined, setDeclined] = useState(call);
  const following = call !== declined;
  const task = useTask();
  // The server seats the team in its latest room, if they came too late for that.
  const inTeam = room.in_team;

  async function go() {
    if (!next) return;
    if (!inTeam) return navigate(roomPath(next));
    await task.run(() => enterRoom(`rooms/${room.id}/follow`));
    setDeclined(call);
  }

  useEffect(() => {
    if (!following) return;
    const timer = setTimeout(go, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [call, following, inTeam]);

  if (!next) return null;
  if (room.seat !== null && !inTeam) {
    return <p class="alert info">This table has played on. To join it again, ask for its new invite link.</p>;
  }

  const link = {
    href: roomPath(next),
    onClick(click: MouseEvent) {
      if (click.metaKey || click.ctrlKey || click.shiftKey) return;
      click.preventDefault();
      void go();
    },
  };
  if (!following) {
    return (
      <>
        <p class="alert info">
          This table played again. <a {...link}>Go to the next game</a>
        </p>
        <Refusal>{task.error}</Refusal>
      </>
    );
  }
  return (
    <div class="alert good toast">
      <span role="alert">A new game is ready. Taking you there…</span>
      <a class="button moss small" {...link}>
        Go now
      </a>
      <button type="button" class="button quiet small" onClick={() => setDeclined(call)}>
        Stay here
      </button>
    </div>
  );
}
