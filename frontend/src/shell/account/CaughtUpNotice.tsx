import { useState } from "preact/hooks";
import { caughtUp, usePlayer } from "../../sdk/lib/session";
import { useStore } from "../../sdk/lib/store";

/** Explains that the page now shows another player, because another tab has switched. */
export function CaughtUpNotice() {
  const { times, refused } = useStore(caughtUp);
  const [dismissed, setDismissed] = useState(0);
  const player = usePlayer();
  if (times === dismissed) return null;
  return (
    <div class="alert toast" role="alert">
      <p>
        {refused && <b>That was not done. </b>}
        The player in this browser has changed.{" "}
        {player ? (
          <>
            You are now{" "}
            <b>
              <bdi>{player.name}</bdi>
            </b>
            {player.username && `, logged in as ${player.username}`}.
          </>
        ) : (
          "Nobody is signed in now."
        )}
      </p>
      <button type="button" class="button small" onClick={() => setDismissed(times)}>
        OK
      </button>
    </div>
  );
}
