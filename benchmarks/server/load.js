// The load client. It runs one bounded scenario against a loopback server, and prints the result as JSON.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as drivers from "./drivers.js";

const GAMES = 50;
const MOVES_A_GAME = 48; // short, as bgio-postgres rewrites a game's whole log at each move
const IDLE_SECONDS = 20; // as long as the slowest keep-alive timer
const CONNECTING_AT_ONCE = 25;
const TIME_LIMIT = 600_000;

const { driver, port, pids, scenario, ...options } = JSON.parse(process.argv[2]);
const server = drivers[driver](port);
setTimeout(() => process.exit(2), TIME_LIMIT).unref();

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const status = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");

function cpuSeconds() {
  const ticks = pids.flatMap((pid) => status(pid, "stat").split(") ")[1].split(" ").slice(11, 13));
  return sum(ticks.map(Number)) / 100;
}

async function residentKilobytes() {
  if (driver === "boardgameIo") process.kill(pids[0], "SIGUSR2"); // makes it collect its garbage
  await sleep(3000);
  return sum(pids.map((pid) => Number(/VmRSS:\s+(\d+)/.exec(status(pid, "status"))[1])));
}

async function many(count, make) {
  const made = [];
  while (made.length < count) {
    const length = Math.min(CONNECTING_AT_ONCE, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, index) => make(made.length + index)))));
  }
  return made;
}

function close(sockets) {
  for (const socket of sockets) {
    socket.finished = true;
    socket.terminate();
  }
}

/** One game with spectators. `play` sends each move when the last spectator has the one before. */
async function audience(spectators) {
  const game = await server.create();
  const player = await server.player(game);
  let [waiting, bytes, allArrived] = [0, 0, null];
  await many(spectators, () =>
    server.spectator(game, (length) => {
      bytes += length;
      if (--waiting === 0) allArrived();
    }),
  );

  return async function play(moves) {
    const [times, cpuBefore] = [[], cpuSeconds()];
    bytes = 0;
    for (let count = 0; count < moves; count++) {
      waiting = spectators;
      const started = performance.now();
      await Promise.all([new Promise((resolve) => (allArrived = resolve)), player.move()]);
      times.push(performance.now() - started);
    }
    times.sort((a, b) => a - b);
    return {
      deliveries_per_cpu_second: (spectators * moves) / (cpuSeconds() - cpuBefore),
      p50_ms: times[Math.floor(moves / 2)],
      p99_ms: times[Math.ceil(moves * 0.99) - 1],
      frame_bytes: bytes / (spectators * moves),
    };
  };
}

const scenarios = {
  /** Waves of 50 games, each sending its next move when the last is answered. Only the play is timed. */
  async moves({ seconds }) {
    let [moves, elapsed, cpu] = [0, 0, 0];
    while (elapsed < seconds) {
      const players = await many(GAMES, async () => server.player(await server.create()));
      await sleep(300); // for the servers to finish greeting them
      const [started, cpuBefore] = [performance.now(), cpuSeconds()];
      await Promise.all(
        players.map(async ({ move }) => {
          for (let count = 0; count < MOVES_A_GAME; count++) await move();
        }),
      );
      elapsed += (performance.now() - started) / 1000;
      cpu += cpuSeconds() - cpuBefore;
      moves += GAMES * MOVES_A_GAME;
      close(players.map(({ socket }) => socket));
    }
    return { moves_per_second: moves / elapsed, cpu_us_per_move: (cpu / moves) * 1e6 };
  },

  async fanout({ spectators, moves }) {
    const play = await audience(spectators);
    await play(moves / 5); // to warm up
    return play(moves);
  },

  /** What idle sockets in 50 other rooms cost: in memory, in CPU, and to one game's 1,000 spectators. */
  async crowd({ idle, moves }) {
    const games = await many(GAMES, () => server.create());
    const play = await audience(1000);
    const before = await residentKilobytes();
    await many(idle, (index) => server.spectator(games[index % GAMES], () => {}));
    const after = await residentKilobytes();
    const cpuBefore = cpuSeconds();
    await sleep(IDLE_SECONDS * 1000);
    const idle_cores = (cpuSeconds() - cpuBefore) / IDLE_SECONDS;
    await play(moves / 5);
    const { p50_ms, p99_ms } = await play(moves);
    return {
      kb_per_socket: (after - before) / idle,
      total_mb: after / 1024,
      idle_cores,
      p50_ms,
      p99_ms,
    };
  },
};

console.log(JSON.stringify(await scenarios[scenario](options)));
process.exit(0);
