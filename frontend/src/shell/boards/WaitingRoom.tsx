import type { ComponentChildren } from "preact";
import { useTask } from "../../sdk/lib/async";
import { accepted } from "../../sdk/lib/outcome";
import { counted } from "../../sdk/lib/words";
import type { BoardProps } from "../../sdk/preact";
import { Avatar } from "../../sdk/ui/Avatar";
import { OpenTableChoice } from "../../sdk/ui/FillTable";
import { Glyph } from "../../sdk/ui/Glyph";
import { Refusal } from "../../sdk/ui/states";
import "./match.css";

type Props = Omit<BoardProps, "steps" | "pending" | "now"> & {
  least: number;
  most: number;
  note?: ComponentChildren;
};

/** In place of the board until the host begins: who is here, and the ways to find more players. */
export function WaitingRoom({ least, most, note, state, seat, live, here, nameOf, act, ...ways }: Props) {
  const { invite, addBot, openTable } = ways;
  const task = useTask();
  const { seats, host } = state;
  const missing = Math.max(0, least - seats.length);
  const hasRoom = seats.length < most;
  const hosts = live && seat !== null && seat === host;
  const size = least === most ? counted(most, "player") : `${least} to ${most} players`;
  const begin = () => missing || task.busy || task.run(() => accepted(act({ type: "begin" })));

  return (
    <section class="panel stack waiting-room" aria-label="Waiting room">
      <div role="status">
        <h2>{missing ? `Waiting for ${counted(missing, "more player")}` : "Ready to begin"}</h2>
        <p class="muted">
          This game is for {size}.{" "}
          {hosts
            ? !missing && hasRoom && "Whoever comes after you begin plays in the next game."
            : host !== null && `${nameOf(host)} will begin it.`}
        </p>
      </div>
      {note}
      <ul class="waiting-seats">
        {seats.map((each) => (
          <li key={each} data-here={String(here.includes(each))}>
            <Avatar seat={each} name={nameOf(each)} />
            <span class="match-name">
              <bdi>{nameOf(each)}</bdi>
              {!here.includes(each) && <small class="muted">away</small>}
            </span>
          </li>
        ))}
        {Array.from({ length: missing }, (_, index) => (
          <li key={`needed ${index}`} class="needed">
            <span class="avatar" aria-hidden="true" />
            Needed
          </li>
        ))}
      </ul>
      {live && (
        <div class="row">
          {hosts && (
            <button
              type="button"
              class={missing ? "button" : "button primary"}
              aria-disabled={missing > 0 || task.busy}
              onClick={begin}
            >
              Begin
            </button>
          )}
          {invite && hasRoom && (
            <button type="button" class={missing ? "button primary" : "button"} onClick={invite}>
              <Glyph name="link" /> Invite friends
            </button>
          )}
          {addBot && hasRoom && (
            <button
              type="button"
              class="button"
              aria-disabled={task.busy}
              onClick={() => task.busy || task.run(() => accepted(addBot()))}
            >
              <Glyph name="plus" /> Add a bot
            </button>
          )}
        </div>
      )}
      {hasRoom && <OpenTableChoice openTable={openTable} run={task.run} />}
      <Refusal>{task.error}</Refusal>
    </section>
  );
}
