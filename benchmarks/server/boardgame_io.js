// The server to compare with. Its one move has no rules to run, and its state is a copy of a Spilled view.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { Server } = require("boardgame.io/server");
const { StorageCache } = require("@boardgame.io/storage-cache");
const { PostgresStore } = require("bgio-postgres");

const [port, stateFile, frames] = process.argv.slice(2);
const state = readFileSync(stateFile, "utf8");

const game = {
  name: "bench",
  minPlayers: 1,
  maxPlayers: 1,
  disableUndo: true, // or each frame would carry a growing stack of states
  deltaState: frames === "patches",
  setup: () => JSON.parse(state),
  moves: {
    play: ({ G }) => {
      G.turn += 1;
    },
  },
};

const store = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 12 } });
const server = Server({ games: [game], db: new StorageCache(store), origins: [] });

// The cache holds every game of a run, so a read that gets past it means that it is not working.
store.fetch = async (id, wanted) => {
  if (wanted.state) throw new Error(`The storage cache missed the game ${id}.`);
  return PostgresStore.prototype.fetch.call(store, id, wanted);
};

// Lets the load client tell what sockets hold from garbage that has yet to be collected.
process.on("SIGUSR2", () => globalThis.gc());

// `run` takes no host, and this must listen on loopback alone.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
await server.run(Number(port), () => console.log("ready"));
