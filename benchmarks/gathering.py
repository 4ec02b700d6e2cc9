"""A full gathering behind one address, with the rate limits on: joining, seating, the projector, a restart.

Each phone does as the pages do: it knocks, joins as a new guest, holds the gathering's socket, and opens its
table's socket when called. It uses SQLite, or the PostgreSQL and Redis in DATABASE_URL and REDIS_URL.

    python -m benchmarks.gathering [--game feast] [--only-play] [--checkout DIR]
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import checkouts
from tests.support.server import Server
from toadstool_config.server.worker import allow_many_sockets
from toadstool_games.gatherings import codes

TARGETS = {"join": 30, "seat": 2, "show": 1, "ack": 0.1}  # seconds
PATIENCE = 300

Json = dict[str, Any]


class Game(NamedTuple):
    plan: Json
    moves: Callable[[Json, int], list[Json]]  # that a seat is awaited for, from its view
    turn: str  # the field of a view that counts turns


def spilled_moves(view: Json, seat: int) -> list[Json]:
    is_mine = view["awaiting"] and view["awaiting"]["seats"][0] == seat
    return [
        {"type": "wait", "turn": view["turn"]}
        if move == "wait"
        else {"type": "play", "turn": view["turn"], "critter": move[0], "area": move[1]}
        for move in (view["moves"] if is_mine else [])
    ]


def feast_moves(view: Json, seat: int) -> list[Json]:
    return [] if seat in view["chosen"] else view["choices"]


GAMES = {
    # Solo tables make the most rooms.
    "puzzle": Game(
        {"game": "spilled", "options": {"difficulty": "medium", "mode": "free"}, "table_size": 1},
        spilled_moves,
        "turn",
    ),
    "hands": Game({"game": "spilled", "options": {"mode": "hands"}, "table_size": 4}, spilled_moves, "turn"),
    "feast": Game(
        {"game": "festival", "options": {"preset": "feast"}, "table_size": 4}, feast_moves, "round"
    ),
}


class Device:
    """A browser. Any refusal that it does not expect ends the benchmark."""

    def __init__(self, url: str) -> None:
        self.url, csrf = url, uuid.uuid4().hex
        self.http = httpx.AsyncClient(
            base_url=f"{url}/api/v1/",
            cookies={"csrftoken": csrf},
            headers={"X-CSRFToken": csrf},
            timeout=PATIENCE,
            verify=False,  # there is no TLS here, and loading the certificates is slow
            trust_env=False,
        )

    async def post(self, path: str, body: Json | None = None, expected: int | None = None) -> Json:
        reply = await self.http.post(path, json=body)
        assert reply.status_code == expected if expected else reply.is_success, reply.text
        return reply.json()

    async def socket(self, path: str) -> ClientConnection:
        cookie = {"Cookie": f"toadstool_session={self.http.cookies['toadstool_session']}"}
        address = f"{self.url.replace('http', 'ws', 1)}/ws/v1/{path}"
        return await connect(
            address,
            additional_headers=cookie,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_queue=None,
            proxy=None,
        )


async def receive(socket: ClientConnection, kind: str, check: Callable[[Json], Any] = bool) -> Json:
    async with asyncio.timeout(PATIENCE):
        while True:
            frame = json.loads(await socket.recv())
            assert frame["type"] != "refused", frame
            if frame["type"] == kind and check(frame):
                return frame


class Phone(Device):
    async def join(self, code: str, name: str, typos: int) -> None:
        for _ in range(typos):
            await self.post("gatherings/knock", {"code": codes.new()}, expected=404)
        await self.post("gatherings/knock", {"code": code.lower()})
        self.gathering = (await self.post("gatherings/join", {"code": code, "name": name}))["id"]
        await self.listen()

    async def listen(self) -> Json:
        self.calls = await self.socket(f"gatherings/{self.gathering}")
        return (await receive(self.calls, "place"))["place"]

    async def hear_call(self, round: int) -> None:
        self.room = (await receive(self.calls, "place", lambda f: f["place"]["round"] == round))["place"][
            "room"
        ]

    async def sit(self) -> None:
        self.table = await self.socket(f"rooms/{self.room}")
        room = (await receive(self.table, "room"))["room"]
        assert room["seat"] is not None
        self.seat, self.seq, self.state = room["seat"], room["seq"], room["state"]

    async def move(self, action: Json) -> int:
        """The number of its event."""
        await self.table.send(json.dumps({"type": "act", "id": uuid.uuid4().hex, "action": action}))
        while (frame := await self.hear())["type"] != "ack":
            pass
        return frame["seq"]

    async def hear(self) -> Json:
        async with asyncio.timeout(PATIENCE):
            frame = json.loads(await self.table.recv())
        assert frame["type"] != "refused", frame
        if frame["type"] == "event":
            self.seq, self.state = frame["event"]["seq"], frame["state"]
        return frame

    async def come_back(self) -> None:
        room, seq = self.room, self.seq
        assert (await self.listen())["room"] == room
        await self.sit()
        assert self.seq >= seq


class Delays(NamedTuple):
    """For each move, the seconds from sending it."""

    acknowledged: list[float]
    shown: list[float]  # on the projector


async def play(
    game: Game, phones: list[Phone], projector: ClientConnection, turns: int, thinking: float
) -> Delays:
    """Each table plays so many turns, or to its end."""
    sent: dict[tuple[str, int], float] = {}
    projected: dict[str, list[tuple[int, float]]] = defaultdict(list)  # by room: each event shown, and when
    acknowledged: list[float] = []

    async def take_turns(phone: Phone, chance: random.Random) -> None:
        last_turn = phone.state[game.turn] + turns
        while phone.state["status"] == "playing" and phone.state[game.turn] < last_turn:
            if not (moves := game.moves(phone.state, phone.seat)):
                await phone.hear()
                continue
            await asyncio.sleep(chance.uniform(0, 2 * thinking))
            started = time.monotonic()
            seq = await phone.move(chance.choice(moves))
            acknowledged.append(time.monotonic() - started)
            sent[phone.room, seq] = started
            while phone.seq < seq:
                await phone.hear()

    def shown_at(room: str, seq: int) -> float | None:
        return next((at for shown, at in projected[room] if shown >= seq), None)

    async def watch() -> None:
        while True:
            for table in (await receive(projector, "gathering"))["gathering"]["tables"]:
                projected[table["room"]].append((table["seq"], time.monotonic()))

    async with asyncio.TaskGroup() as group:
        watching = group.create_task(watch())
        await asyncio.gather(*(take_turns(phone, random.Random(n)) for n, phone in enumerate(phones)))
        while not all(shown_at(*key) for key in sent):  # noqa: ASYNC110 (it only ends the run)
            await asyncio.sleep(0.1)
        watching.cancel()
    return Delays(acknowledged, [(shown_at(*key) or 0) - started for key, started in sent.items()])


@contextmanager
def timed(server: Server, what: str, results: dict[str, float]) -> Iterator[None]:
    def cpu() -> float:
        process = psutil.Process(server.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])

    started, used = time.monotonic(), cpu()
    yield
    results[what] = time.monotonic() - started
    print(f"{what:10}{results[what]:6.2f} s, with {cpu() - used:.2f} s of the server's CPU")


async def measure(server: Server, asked: argparse.Namespace) -> dict[str, float]:
    game, people = GAMES[asked.game], asked.people
    host, phones = Device(server.url), [Phone(server.url) for _ in range(people)]
    made = await host.post("gatherings", {"title": "Assembly"})
    path, results = f"gatherings/{made['id']}", {}
    projector = await host.socket(f"{path}?overview=true")

    with timed(server, "join", results):  # all at once, and every fourth mistypes twice
        await asyncio.gather(
            *(p.join(made["code"], f"Pupil {n}", 2 * (n % 4 == 0)) for n, p in enumerate(phones))
        )
        await receive(projector, "gathering", lambda frame: frame["gathering"]["players"] == people)

    plan = game.plan | ({"table_size": asked.table_size} if asked.table_size else {})
    with timed(server, "seat", results):  # from the press until every phone knows its table
        await asyncio.gather(host.post(f"{path}/rounds", plan), *(phone.hear_call(1) for phone in phones))
    with timed(server, "boards", results):  # and then until every phone has its board
        await asyncio.gather(*(phone.sit() for phone in phones))

    with timed(server, "play", results):
        delays = await play(game, phones, projector, asked.turns, asked.thinking)
    for what, seconds, share in ("ack", delays.acknowledged, 95), ("show", delays.shown, 99):
        results[what] = statistics.quantiles(seconds, n=100)[share - 1]
        middle = f"{statistics.median(seconds):.3f} s at p50"
        print(f"{what:10}{results[what]:6.3f} s at p{share}, {middle}, of {len(seconds)} moves")
    if asked.only_play:
        return results

    server.kill()
    await asyncio.to_thread(server.start)
    with timed(server, "return", results):
        projector, *_ = await asyncio.gather(
            host.socket(f"{path}?overview=true"), *(p.come_back() for p in phones)
        )
    await play(game, phones, projector, 1, 0)

    with timed(server, "seat again", results):  # this ends the first round too
        await asyncio.gather(
            host.post(f"{path}/rounds", {**plan, "round": 2}), *(phone.hear_call(2) for phone in phones)
        )
    print(f"All {people} came back after a kill, and played on, with no refusal.")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=GAMES, default="puzzle")
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--table-size", type=int, help="1 for the puzzle, and 4 for the others")
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--thinking", type=float, default=2, help="mean seconds before each move")
    parser.add_argument("--only-play", action="store_true", help="leave out the restart and the second round")
    parser.add_argument("--checkout", type=Path, help=checkouts.HELP)
    parser.add_argument("--workers", default="1")
    asked = parser.parse_args()
    allow_many_sockets()
    command = checkouts.command(asked.checkout)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(
            Server(folder, "--workers", asked.workers, command=command, TOADSTOOL_RATE_LIMITS="on")
        ) as server,
    ):
        results = asyncio.run(measure(server.start(), asked))
        assert "Traceback" not in server.output, server.output
    if missed := [f"{what} over {most} s" for what, most in TARGETS.items() if results[what] > most]:
        raise SystemExit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
