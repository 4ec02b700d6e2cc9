// The server to compare with. Its one move has no rules to run, and its state is a copy of a Spilled view.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [port, stateFile] = process.argv.slice(2);
const state = readFileSync(stateFile, "utf8");

const game = {
  name: "bench",
  minPlayers: 1,
  maxPlayers: 1,
  disableUndo: true, // or each frame would carry a growing stack of states
  setup: () => JSON.parse(state),
  moves: {
    play: ({ G }) => {
      G.turn += 1;
    },
  },
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 12 } });
const server = Server({ games: [game], db, origins: [] });

// Lets the load client tell what sockets hold from garbage that has yet to be collected.
process.on("SIGUSR2", () => globalThis.gc());

// `run` takes no host, and this must listen on loopback alone.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
await server.run(Number(port), () => console.log("ready"));
