// How the load client speaks to each server. Both sides do the same work for a frame: a player parses it,
// and a spectator looks only at how it starts.
import WebSocket from "ws";

async function post(url, body, token) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${url}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

/** Resolves with the socket once `receive` calls `ready`. */
function open(url, headers, receive) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, { headers, perMessageDeflate: false, skipUTF8Validation: true });
    socket.on("error", reject);
    socket.on("close", (code) => {
      if (!socket.finished) throw new Error(`The server closed a socket with ${code}.`);
    });
    socket.on("message", (data) => receive(data, socket, () => resolve(socket)));
  });
}

const starts = (data, text) => data.latin1Slice(0, Math.min(text.length, data.length)) === text;

export function toadstool(port) {
  const api = `http://127.0.0.1:${port}/api/v1`;
  const address = (game) => `ws://127.0.0.1:${port}/ws/v1/rooms/${game.id}`;
  const critters = ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"];
  return {
    async create() {
      const { token } = await post(`${api}/guests`, { name: "Load" });
      const room = await post(`${api}/rooms`, { game: "spilled", options: { puzzle: { critters } } }, token);
      return { id: room.id, token };
    },

    /** Plays legal moves, and tries again from day 1 when the week is over. */
    async player(game) {
      let state, answered;
      const headers = { authorization: `Bearer ${game.token}` };
      const socket = await open(address(game), headers, (data, _, ready) => {
        const frame = JSON.parse(data);
        if (frame.type === "refused") throw new Error(frame.detail);
        state = frame.state ?? frame.room?.state ?? state;
        if (frame.type === "room") ready();
        if (frame.type === "ack") answered();
      });
      function nextAction() {
        const { turn, moves } = state;
        if (state.status !== "playing") return { type: "rewind", turn, day: 1 };
        const move = moves[(turn * 7) % moves.length];
        return move === "wait"
          ? { type: "wait", turn }
          : { type: "play", turn, critter: move[0], area: move[1] };
      }
      const move = () =>
        new Promise((resolve) => {
          answered = resolve;
          socket.send(JSON.stringify({ type: "act", id: `m${state.turn}`, action: nextAction() }));
        });
      return { socket, move };
    },

    spectator: (game, onEvent) =>
      open(address(game), {}, (data, _, ready) => {
        if (starts(data, '{"type":"event"')) onEvent(data.length);
        else if (starts(data, '{"type":"room"')) ready();
      }),
  };
}

export function boardgameIo(port) {
  const api = `http://127.0.0.1:${port}/games/bench`;
  const emit = (socket, ...message) => socket.send(`42/bench,${JSON.stringify(message)}`);

  // Socket.IO over a bare WebSocket: 0 opens, 2 is a ping, 40 joins a namespace and 42 is an event.
  const join = (game, seat, credentials, onUpdate) =>
    open(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, {}, (data, socket, ready) => {
      if (starts(data, '42/bench,["update"')) onUpdate(data);
      else if (starts(data, '42/bench,["sync"')) ready();
      else if (starts(data, "40")) emit(socket, "sync", game.id, seat, credentials, 1);
      else if (starts(data, "0")) socket.send("40/bench,");
      else if (starts(data, "2")) socket.send("3");
    });

  return {
    async create() {
      const { matchID } = await post(`${api}/create`, { numPlayers: 1 });
      const { playerCredentials } = await post(`${api}/${matchID}/join`, {
        playerID: "0",
        playerName: "Load",
      });
      return { id: matchID, credentials: playerCredentials };
    },

    /** It broadcasts before it saves, but takes a game's next move only after, so this loop is durable too. */
    async player(game) {
      let stateId = 0;
      let answered;
      const socket = await join(game, "0", game.credentials, (data) => {
        stateId = JSON.parse(data.subarray("42/bench,".length))[2]._stateID;
        answered();
      });
      const payload = { type: "play", args: [], playerID: "0", credentials: game.credentials };
      const move = () =>
        new Promise((resolve) => {
          answered = resolve;
          emit(socket, "update", { type: "MAKE_MOVE", payload }, stateId, game.id, "0");
        });
      return { socket, move };
    },

    spectator: (game, onEvent) => join(game, null, null, (data) => onEvent(data.length)),
  };
}
