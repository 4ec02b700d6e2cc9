import { useEffect, useState } from "preact/hooks";
import { navigate } from "../lib/navigation";
import { roomPath } from "../lib/rooms";

const NOTICE_MS = 5_000;

/** Follows the team to its next game. Whoever opens the room afterwards came for this one, and gets a link. */
export function NextRoom({ next }: { next: string | null }) {
  const [following, setFollowing] = useState(next === null);

  useEffect(() => {
    if (!next || !following) return;
    const timer = setTimeout(() => navigate(roomPath(next)), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [next, following]);

  if (!next) return null;
  if (!following) {
    return (
      <p class="alert info">
        This table played again. <a href={roomPath(next)}>Go to the next game</a>
      </p>
    );
  }
  return (
    <div class="alert good toast">
      <span role="alert">A new game is ready. Taking you there…</span>
      <a class="button moss small" href={roomPath(next)}>
        Go now
      </a>
      <button type="button" class="button quiet small" onClick={() => setFollowing(false)}>
        Stay here
      </button>
    </div>
  );
}
