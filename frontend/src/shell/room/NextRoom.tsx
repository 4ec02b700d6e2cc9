import { useEffect, useState } from "preact/hooks";
import { useTask } from "../../sdk/lib/async";
import { navigate } from "../../sdk/lib/navigation";
import { enterRoom, roomPath } from "../../sdk/lib/rooms";
import type { Room } from "../live/connection";
import { Refusal } from "../../sdk/ui/states";

const NOTICE_MS = 5_000;

/** Follows the team to its next game. Whoever opens the room afterwards came for this one, and gets a link. */
export function NextRoom({ room }: { room: Room }) {
  const next = room.next_room;
  const [declined, setDeclined] = useState(next);
  const following = next !== null && next !== declined;
  const task = useTask();

  async function go() {
    if (!next) return;
    if (!room.in_team) return navigate(roomPath(next));
    // The server knows if they have gone further still, and seats a member from the bench on the way.
    await task.run(() => enterRoom(`rooms/${room.id}/follow`));
    setDeclined(next);
  }

  useEffect(() => {
    if (!following) return;
    const timer = setTimeout(go, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [next, following, room.in_team]);

  if (!next) return null;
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
          This is an earlier game. <a {...link}>Go to the current one</a>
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
      <button type="button" class="button quiet small" onClick={() => setDeclined(next)}>
        Stay here
      </button>
    </div>
  );
}
