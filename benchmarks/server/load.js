// The load client. It runs one bounded scenario against a loopback server, and prints the result as JSON.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as drivers from "./drivers.js";

const GAMES = 50;
const MOVES_A_GAME = 48; // short, as bgio-postgres rewrites a game's whole log at each move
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
  if (driver !== "toadstool") process.kill(pids[0], "SIGUSR2"); // makes it collect its garbage
  await sleep(1500);
  // Pss, since a forked worker shares pages with its supervisor, and RSS would count those twice.
  return sum(pids.map((pid) => Number(/Pss:\s+(\d+)/.exec(status(pid, "smaps_rollup"))[1])));
}

async function many(count, make) {
  const made = [];
  while (made.length < count) {
    const length = Math.min(CONNECTING_AT_ONCE, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, index) => make(made.length + index)))));
  }
  return made;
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

/** Adds up waves of games, in which each sends its next move when the last is answered. Only play is timed. */
class Waves {
  moves = 0;
  seconds = 0;
  cpu = 0;

  async add(games) {
    await sleep(300); // for the server to finish greeting them
    const [started, cpuBefore] = [performance.now(), cpuSeconds()];
    this.moves += sum(await Promise.all(games.map(({ play }) => play())));
    this.seconds += (performance.now() - started) / 1000;
    this.cpu += cpuSeconds() - cpuBefore;
    drivers.close(games.flatMap(({ sockets }) => sockets));
  }

  figures(prefix = "") {
    return {
      [`${prefix}moves_per_second`]: this.moves / this.seconds,
      [`${prefix}cpu_ms_per_move`]: (this.cpu / this.moves) * 1000,
    };
  }
}

async function soloGame() {
  const { socket, move } = await server.player(await server.create());
  async function play() {
    for (let count = 0; count < MOVES_A_GAME; count++) await move();
    return MOVES_A_GAME;
  }
  return { sockets: [socket], play };
}

const scenarios = {
  /** Node needs time to compile its hot paths, so every server first gets as many untimed waves. */
  async moves({ waves }) {
    for (let wave = 0; wave < waves; wave++) await new Waves().add(await many(GAMES, soloGame));
    const timed = new Waves();
    for (let wave = 0; wave < waves; wave++) await timed.add(await many(GAMES, soloGame));
    return timed.figures();
  },

  /** Open and sealed games for two, in alternate waves, so that noise falls on both. */
  async sealed({ waves }) {
    const teams = await server.teams(GAMES);
    const timed = { open: new Waves(), sealed: new Waves() };
    for (let wave = 0; wave < waves; wave++) {
      for (const kind in timed) await timed[kind].add(await many(GAMES, (index) => teams[index](kind)));
    }
    return { ...timed.open.figures("open_"), ...timed.sealed.figures("sealed_") };
  },

  async fanout({ spectators, moves }) {
    const play = await audience(spectators);
    await play(moves / 5); // to warm up
    return play(moves);
  },

  /** What idle sockets in 50 other rooms cost: in memory, and if given `seconds`, in CPU and in delay. */
  async crowd({ idle, seconds = 0, moves }) {
    const games = await many(GAMES, () => server.create());
    const play = await audience(1000);
    const before = await residentKilobytes();
    await many(idle, (index) => server.spectator(games[index % GAMES], () => {}));
    const after = await residentKilobytes();
    const memory = { kb_per_socket: (after - before) / idle, total_mb: after / 1024 };
    if (!seconds) return memory;
    const cpuBefore = cpuSeconds();
    await sleep(seconds * 1000);
    const idle_cores = (cpuSeconds() - cpuBefore) / seconds;
    await play(moves / 5);
    const { p50_ms, p99_ms } = await play(moves);
    return { ...memory, idle_cores, crowded_p50_ms: p50_ms, crowded_p99_ms: p99_ms };
  },
};

console.log(JSON.stringify(await scenarios[scenario](options)));
process.exit(0);
