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

export function close(sockets) {
  for (const socket of sockets) {
    socket.finished = true;
    socket.terminate();
  }
}

const starts = (data, text) => data.latin1Slice(0, Math.min(text.length, data.length)) === text;

// Seeded, and different from game to game, so that no cache meets the same board more often than it would.
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(below(left.length), 1)[0]);
}

/** A legal move, or when the week is over, another try from day 1. */
function nextAction({ status, turn, moves }) {
  if (status !== "playing") return { type: "rewind", turn, day: 1 };
  const move = moves[below(moves.length)];
  return move === "wait" ? { type: "wait", turn } : { type: "play", turn, critter: move[0], area: move[1] };
}

export function toadstool(port) {
  const api = `http://127.0.0.1:${port}/api/v1`;
  const address = (game) => `ws://127.0.0.1:${port}/ws/v1/rooms/${game.id}?lean=true`;
  const critters = ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"];
  const guest = async () => (await post(`${api}/guests`, { name: "Load" })).token;
  const openRoom = (options, token) => post(`${api}/rooms`, { game: "spilled", options }, token);
  // The jungle cannot be cleared, as a game that is won takes no more moves.
  const locations = Object.entries({ beach: 20, canyon: 21, jungle: 999 }).map(([type, mushrooms]) => ({
    type,
    mushrooms,
  }));
  const puzzle = () => ({ puzzle: { critters: shuffled(critters), locations } });

  async function player(game) {
    let answered, changed;
    const seat = { state: null };
    const headers = { authorization: `Bearer ${game.token}` };
    seat.socket = await open(address(game), headers, (data, _, ready) => {
      const frame = JSON.parse(data);
      if (frame.type === "refused") throw new Error(frame.detail);
      if (frame.type === "room") seat.state = frame.room.state;
      if (frame.type === "event") seat.state = frame.state;
      if (frame.type === "lean_event") Object.assign(seat.state, frame.changed);
      if (frame.type === "room") ready();
      if (frame.type === "ack") answered();
      if (frame.event) changed?.();
    });
    seat.reach = async (turn) => {
      while (seat.state.turn < turn) await new Promise((resolve) => (changed = resolve));
    };
    seat.move = async () => {
      const { turn } = seat.state;
      await new Promise((resolve) => {
        answered = resolve;
        seat.socket.send(JSON.stringify({ type: "act", id: `m${turn}`, action: nextAction(seat.state) }));
      });
      await seat.reach(turn + 1);
    };
    return seat;
  }

  /** Seats two players in a room, who take turns for one week. `play` gives the number of moves. */
  async function pair({ id, invite }, tokens) {
    await post(`${api}/rooms/${id}/join`, { invite }, tokens[1]);
    const seats = await Promise.all(tokens.map((token) => player({ id, token })));
    async function play() {
      let moves = 0;
      for (; seats[0].state.status === "playing"; moves++) {
        const mover = seats[seats[0].state.awaiting.seats[0]];
        await mover.move();
        await Promise.all(seats.map((seat) => seat.reach(mover.state.turn)));
      }
      return moves;
    }
    return { sockets: seats.map(({ socket }) => socket), play };
  }

  return {
    async create() {
      const token = await guest();
      return { id: (await openRoom(puzzle(), token)).id, token };
    },

    player,

    spectator: (game, onEvent) =>
      open(address(game), {}, (data, _, ready) => {
        if (starts(data, '{"type":"lean_event"') || starts(data, '{"type":"event"')) onEvent(data.length);
        else if (starts(data, '{"type":"room"')) ready();
      }),

    /** For each of `count` teams of two, makers of an open game and a sealed one. Each is a fork of a game
     * that has ended, since a fresh deal of Hands would have the benchmark wait for the solver. */
    async teams(count) {
      const host = await guest();
      const originals = { open: puzzle(), sealed: { mode: "hands", seats: 2 } };
      for (const [kind, options] of Object.entries(originals)) {
        const room = await openRoom(options, host);
        const { sockets, play } = await pair(room, [host, await guest()]);
        await play();
        close(sockets);
        originals[kind] = room.id;
      }
      const teams = [];
      while (teams.length < count) {
        const tokens = await Promise.all([guest(), guest()]);
        const fork = (kind) => post(`${api}/rooms/${originals[kind]}/forks`, { at: 0 }, tokens[0]);
        teams.push(async (kind) => pair(await fork(kind), tokens));
      }
      return teams;
    },
  };
}

/** With `deltaState` a move must come as a "patch", and without it as an "update", or the run never ends. */
export const boardgameIoPatches = (port) => boardgameIo(port, "patch", ([, , , stateId]) => stateId);
export const boardgameIoStates = (port) => boardgameIo(port, "update", ([, , state]) => state._stateID);

function boardgameIo(port, news, stateIdIn) {
  const opening = `42/bench,["${news}"`;
  const api = `http://127.0.0.1:${port}/games/bench`;
  const emit = (socket, ...message) => socket.send(`42/bench,${JSON.stringify(message)}`);

  // Socket.IO over a bare WebSocket: 0 opens, 2 is a ping, 40 joins a namespace and 42 is an event.
  const join = (game, seat, credentials, onUpdate) =>
    open(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, {}, (data, socket, ready) => {
      if (starts(data, opening)) onUpdate(data);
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
        stateId = stateIdIn(JSON.parse(data.subarray("42/bench,".length)));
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

export function colyseus(port) {
  const api = `http://127.0.0.1:${port}/matchmake`;
  const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];
  const PLAY = Buffer.from([ROOM_DATA, 0xa4, ...Buffer.from("play")]); // the name is in MessagePack

  async function join(game, onPatch) {
    const { processId, roomId, sessionId } = await post(`${api}/joinById/${game.id}`, {});
    const address = `ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`;
    return open(address, {}, (data, socket, ready) => {
      if (data[0] === ROOM_STATE_PATCH) onPatch(data.length);
      else if (data[0] === ROOM_STATE) ready();
      else if (data[0] === JOIN_ROOM) socket.send(Buffer.from([JOIN_ROOM]));
    });
  }

  return {
    create: async () => ({ id: (await post(`${api}/create/bench`, {})).roomId }),

    async player(game) {
      let answered;
      const socket = await join(game, () => answered?.());
      const move = () =>
        new Promise((resolve) => {
          answered = resolve;
          socket.send(PLAY);
        });
      return { socket, move };
    },

    spectator: join,
  };
}
