import { useState } from "preact/hooks";
import type { Wire } from "../../sdk/wire";
import { api } from "../../sdk/lib/api";
import { useLoad, useTask } from "../../sdk/lib/async";
import { accepted } from "../../sdk/lib/outcome";
import { useStore } from "../../sdk/lib/store";
import type { Room } from "../live/connection";
import { isHost, mayList } from "../room/company";
import { LobbySwitch } from "../room/LobbySwitch";
import { BoardAside } from "../boards/BoardAside";
import type { RoomContext } from "../room/context";
import { Choice } from "../../sdk/ui/Choice";
import { Dialog } from "../../sdk/ui/Dialog";
import { LinkField } from "../ui/LinkField";
import { Refusal } from "../../sdk/ui/states";
import { Switch } from "../../sdk/ui/Switch";
import { TaskButton } from "../../sdk/ui/TaskButton";
import { hasCrowd } from "./Ballot";
import { embedPath, embedSnippet, streamPath } from "./links";
import { reactionsShown } from "./Reactions";

const CLOCKS = [10, 20, 40].map((value) => ({ value, label: `${value} s` }));

export function AudienceDialog({ table, onClose }: { table: RoomContext; onClose(): void }) {
  const { room } = table;
  const watchable = room.visibility !== "private";
  const hosting = isHost(room) && watchable && room.state.status === "playing";
  return (
    <Dialog title="Audience" onClose={onClose}>
      <Switch on={useStore(reactionsShown)} onChange={(on) => reactionsShown.set(on)}>
        <b>Show spectators’ reactions</b> in this browser
      </Switch>
      {!watchable && <p class="alert info small">This game is private, so it has no audience.</p>}
      {hosting && <CrowdSeat table={table} />}
      {hosting && <BoardAside table={table} part="audienceOptions" />}
      {watchable && <Showing room={room} />}
    </Dialog>
  );
}

function CrowdSeat({ table: { room, connection } }: { table: RoomContext }) {
  const [seconds, setSeconds] = useState(20);
  const task = useTask();
  const { seats } = room.state;
  const crowd = useLoad(seats.join(), (signal) => api.get<Wire["Crowd"]>(`rooms/${room.id}/crowd`, signal));
  const seat = room.players.find((player) => player.crowd && seats.includes(player.seat))?.seat;
  const refusal = hasCrowd(room) ? null : crowd.data?.refusal;
  const give = () => api.post(`rooms/${room.id}/crowd`, { seconds });
  const takeBack = () => accepted(connection.act({ type: "remove", seat }));

  return (
    <section class="audience-part">
      <h3>A seat for the crowd</h3>
      <p class="muted small" role="status">
        {refusal?.detail ??
          (seat === undefined
            ? "Spectators vote on its moves. The first vote starts the clock, and the most votes win."
            : "The crowd has a seat. Anybody with the watch link can vote on its moves.")}
      </p>
      {!refusal && (
        <div class="row">
          {seat === undefined && (
            <Choice label="Time to vote" hideLabel options={CLOCKS} value={seconds} onChange={setSeconds} />
          )}
          <TaskButton
            class={seat === undefined ? "button moss small" : "button small"}
            task={task}
            work={seat === undefined ? give : takeBack}
          >
            {seat === undefined ? "Seat the crowd" : "Take the seat back"}
          </TaskButton>
        </div>
      )}
      <Refusal>{task.error}</Refusal>
    </section>
  );
}

function Showing({ room }: { room: Room }) {
  const over = room.state.status !== "playing";
  return (
    <section class="audience-part">
      <h3>Show it elsewhere</h3>
      <LinkField
        label="Stream view"
        hint="For OBS. It shows no invite."
        link={location.origin + streamPath(room.id)}
      />
      <LobbySwitch room={room} />
      {room.visibility === "public" ? (
        <LinkField
          label="Embed code"
          hint={over ? "The replay, for your own site." : "The live game, for your own site."}
          link={embedSnippet(room, embedPath(room.id, over))}
        />
      ) : (
        <p class="muted small">
          {mayList(room)
            ? "List it in the lobby, and you can also embed it in another site."
            : "This game is not in the lobby, so it cannot be embedded in another site."}
        </p>
      )}
    </section>
  );
}
