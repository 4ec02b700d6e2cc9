import snail from "icon:snail";
import { useEffect, useRef } from "preact/hooks";
import { announce } from "../../sdk/lib/announce";
import type { Live } from "../live/connection";

/** Says that the connection has dropped, for as long as it has. */
export function LinkNotice({ link }: { link: Live["link"] }) {
  const wasLost = useRef(false);
  useEffect(() => {
    if (link === "live" && wasLost.current) announce("Connected again.");
    wasLost.current = link === "lost";
  }, [link]);

  if (link !== "lost") return null;
  return (
    <p class="alert toast link-notice" role="alert">
      <img src={snail} alt="" />
      <span>
        Connection lost. Reconnecting… <span class="muted">Every move so far is safe.</span>
      </span>
    </p>
  );
}
