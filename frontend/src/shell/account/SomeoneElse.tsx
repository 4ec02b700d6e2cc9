import { usePlayer } from "../../sdk/lib/session";
import "./account.css";

/** The button that hands the device to somebody new. It says what becomes of the present player. */
export function SomeoneElse({ onClick }: { onClick(): void }) {
  const player = usePlayer();
  return (
    <>
      <button type="button" class="button person" onClick={onClick}>
        Someone else
      </button>
      {player && (
        <p class="muted small">
          If somebody else plays, <bdi>{player.name}</bdi>{" "}
          {player.username
            ? "is logged out, and needs their password to come back."
            : "keeps their games, and can carry on here later."}
        </p>
      )}
    </>
  );
}
