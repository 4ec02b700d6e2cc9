// Colyseus, for fan-out and memory only: it stores no moves. Its one move counts turns on a Spilled board.
import { readFileSync } from "node:fs";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [port, stateFile] = process.argv.slice(2);
const view = readFileSync(stateFile, "utf8");

// The rest of the view is one string, which is the cheapest way for it to hold what never changes here.
const State = schema({ turn: t.uint32(), view: t.string() }, "State");

class Bench extends Room {
  autoDispose = false;
  patchRate = null; // a patch goes out with its move, and not at the next 50 ms tick

  onCreate() {
    this.state = new State({ turn: 0, view });
    this.onMessage("play", () => {
      this.state.turn += 1;
      this.broadcastPatch();
    });
  }
}

// It would ping every 3 s. The others do so every 10 or 20.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
// Its graceful shutdown would take SIGUSR2, the load client's request to collect garbage, as a reason to stop.
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("bench", Bench);

process.on("SIGUSR2", () => globalThis.gc());
await server.listen(Number(port), "127.0.0.1");
console.log("ready");
