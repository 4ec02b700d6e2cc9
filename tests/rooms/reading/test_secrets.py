"""Two games that differ only in what a reader may not know look the same through every route and frame."""

import json
import re
from itertools import product

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.festival.feast import support as feast
from tests.gatherings.support import Party, unpacked
from tests.spilled.hands.support import setup_of
from tests.support.bot import Bot, ok, refusal
from tests.support.database import start_afresh
from tests.support.reels import apply
from tests.support.server import eventually
from toadstool.game import Opening
from toadstool.kernel.shapes import to_json
from toadstool_games.gatherings import codes
from toadstool_games.rooms import registry
from toadstool_games.rooms.models import Event, Room
from toadstool_games.rooms.system import clock


def hands_of(critters):
    """Seat 0 holds the first, third, fifth and seventh. The first, second and fourth come to light."""
    moves = [
        (0, {"type": "play", "turn": 0, "critter": 0, "area": 0}),
        (1, {"type": "show", "critter": 1}),
        (1, {"type": "play", "turn": 1, "critter": 0, "area": 1}),
    ]
    return "spilled", Opening(to_json(setup_of(critters=critters)), rules="spilled/2"), moves


def feast_of(secret_choice, **secrets):
    """One round comes to light, and then seat 1 chooses."""
    choices = [(0, 1, feast.forage(feast.OAK)), (1, 1, feast.forage(feast.BRAMBLE)), (1, 2, secret_choice)]
    moves = [(seat, {"type": "choose", "round": round} | choice) for seat, round, choice in choices]
    return "festival", Opening(feast.setup_of(**secrets), rules="festival/2"), moves


HANDS = hands_of("grizzly gopher penguin goose frog crocodile rhino sheep")
HANDS_TWIN_FOR_SEAT_0 = hands_of("grizzly gopher penguin goose frog frog rhino grizzly")
HANDS_TWIN_FOR_OTHERS = hands_of("grizzly gopher sheep goose goose frog frog grizzly")

OTHER_WOOD = {
    "wood": {"sizes": ["rich", "thin", "fair", "fair", "rich", "thin"], "poisonous": feast.PINE},
    "witness": feast.witness(2, last_tree=feast.PINE),
}
SEAT_0S_CLUES = feast.CLUES[::2]
OTHER_CLUES = [
    {"kind": "is", "spot": feast.BRAMBLE, "size": "fair"},
    {"kind": "more", "spot": feast.PINE, "other": feast.BIRCH},
]
FEAST = feast_of(feast.serve(feast.RUSSET))
FEAST_TWIN_FOR_SEAT_0 = feast_of(feast.REST, clues=[SEAT_0S_CLUES, OTHER_CLUES], **OTHER_WOOD)
FEAST_TWIN_FOR_OTHERS = feast_of(feast.REST, clues=[SEAT_0S_CLUES[::-1], OTHER_CLUES], **OTHER_WOOD)

QUERIES = {"at": range(5), "after": (-1, 2), "as": (0, 1, "all", "spectator"), "brief": ("true",)}
BODIES = {
    "actions": [
        {"id": f"probe-{number}", "action": action}
        for number, action in enumerate(
            [
                *({"type": "play", "turn": 2, "critter": 3, "area": area} for area in range(3)),
                {"type": "hint", "turn": 2, "level": 3},
                {"type": "rewind", "turn": 2, "day": 1},
                {"type": "stand_in", "turn": 2},
                {"type": "show", "critter": 0},
                {"type": "choose", "round": 2} | feast.serve(feast.RUSSET),
                {"type": "call_time", "round": 2},
                *({"type": "pin_clue", "clue": clue} for clue in (3, 0)),
            ]
        )
    ],
    "forks": [{"at": 0}, {"at": 4}],
    "chat": [{"reaction": "wow"}],
    "guests": [{"name": "Dee"}],
    "session": [{"name": "Dee"}],
    "name": [{"name": "Dee"}],
    "knock": [{"code": "CCCCCCCC"}],
    "clock": [{"seconds": 60}],
    "lock": [{"locked": True}],
    "move": [{"table": 2}],
    "playlist": [{"rounds": []}],
    "seating": [{"tables": []}],
}
OTHER_PARTS = {"number": 1, "member": 2, "slug": "none"}
# These make something at random, and name no room.
UNRELATED = ("/api/v1/spilled/daily", "/api/v1/spilled/run", "/api/v1/account/recovery-code")
# Each of these changes what the reader may do or know, so they follow the other posts.
PARTING = ("bench", "remove", "end", "leave", "host", "close")

_DIFFERS_ANYWAY = re.compile(
    r"""[0-9a-f]{24,} | \d{4}-\d\d-\d\dT[\d:.]+Z | \d{13} | \d+(:\d+)?\ [ap]\.m\. | noon | midnight
        | (?<=csrfmiddlewaretoken"\ value=")\w+ | (?<=class="qrline")[^>]+ | data:image/svg[^"]+""",
    re.VERBOSE,
)


def blind(text):
    text = re.sub(r'(?<=["; ])[A-Za-z0-9+/]{100,}=*', lambda sealed: f"<{len(sealed[0])} sealed>", text)
    return _DIFFERS_ANYWAY.sub("#", text)


def begin(monkeypatch):
    start_afresh()
    unused = map("".join, product(codes.ALPHABET, repeat=codes.LENGTH))
    monkeypatch.setattr(codes, "new", lambda: next(unused))


def all_that_is_shown(reader, deal, monkeypatch):
    begin(monkeypatch)
    game, opening, moves = deal
    players = Bot("Ann"), Bot("Bo")
    with monkeypatch.context() as rigged:
        rigged.setattr(registry.choose(game, None, {}), "open", lambda options, staff: opening)
        room = players[0].create(game)
    players[1].join(room)
    for seat, action in moves:
        players[seat].play(room, action)

    http = (players[0] if reader == "seat 0" else Bot("Cy")).http
    shown = {}
    if reader == "staff":
        admin = Client()
        admin.force_login(User.objects.create_superuser("admin"))
        http.cookies.set("sessionid", admin.cookies["sessionid"].value)
        pages = ["room/", f"room/{room['id']}/change/", "event/"]
        pages += [f"event/{key}/change/" for key in Event.objects.values_list("id", flat=True)]
        shown = {blind(page): admin.get(f"/admin/rooms/{page}").text for page in pages}
    secret = Room.objects.get(id=room["id"]).secret
    shown |= sweep(http, [room["id"]])
    assert [request for request, reply in shown.items() if secret in reply] == []
    return {request: blind(reply) for request, reply in shown.items()}


def all_that_a_round_shows(reader, deal, monkeypatch, *, key_is_out):
    """Members 1 and 2 are playing. If 3 and 4 have given up, their table has published the round's key."""
    begin(monkeypatch)
    now, (game, opening, moves) = clock.now(), deal
    monkeypatch.setattr(clock, "now", lambda: now)  # who is stuck or away depends on it
    friday = Party(Bot, "Ann", "Bo", "Cy", "Di")
    ann, _, cy, _ = friday.players
    ok(friday.post("seating", {"tables": [[1, 2], [3, 4]]}))
    with monkeypatch.context() as rigged:
        rigged.setattr(registry.choose(game, None, {}), "open_round", lambda options, table_size: opening)
        playing, other = (table["room"] for table in friday.start(game, 2, seating="kept")["tables"])
    for seat, action in moves:
        friday.players[seat].play(playing, action)
    if key_is_out:
        cy.play(other, {"type": "close"})
    if reader == "playing host":
        ok(friday.post("members/1/host"))

    http = {"host": friday.host, "playing host": ann, "seat 0": ann, "finished": cy}[reader].http
    rooms = [playing] if key_is_out and http is not ann.http else [playing, other]
    secret = Room.objects.get(id=playing).secret
    shown = sweep(http, rooms, friday.id)
    return {request: blind(reply.replace(secret, "<the key>")) for request, reply in shown.items()}


def sweep(http, rooms, gathering="0" * 24):
    shown = {}
    for method, template, query, body in requests(ok(http.get("schema"))):
        for table, room in enumerate(rooms if "{room_id}" in template else rooms[:1]):
            team = Room.objects.get(id=room).team_id or "0" * 24
            path = template.format(
                room_id=room, code=room, team_id=team, gathering_id=gathering, **OTHER_PARTS
            )
            reply = http.request(method, f"http://localhost{path}", params=query, json=body)
            assert reply.status_code < 500
            is_archive = reply.headers.get("Content-Type") == "application/zip"
            text = b"".join(unpacked(reply.content).values()).decode() if is_archive else reply.text
            shown[blind(f"{method} {path} {table} {query} {body}")] = f"{reply.status_code} {text}"
    return shown


def requests(schema):
    """Reading comes first, and logging out last."""
    templates = [template for template in schema["paths"] if not template.startswith(UNRELATED)]
    templates.sort(key=lambda template: [ending(template) == last for last in reversed(PARTING)])
    for wanted, template in product(("get", "post", "delete"), templates):
        if operation := schema["paths"][template].get(wanted):
            names = operation.get("parameters", [])
            queries = [{each["name"]: value} for each in names for value in QUERIES.get(each["name"], ())]
            bodies = BODIES.get(ending(template), [{}]) if wanted == "post" else [None]
            yield from ((wanted, template, query, body) for query in [{}, *queries] for body in bodies)


def ending(path):
    return path.rpartition("/")[2]


def telling(one, other):
    return {ending(request.split()[1]) for request in one if one[request] != other[request]}


@pytest.mark.parametrize(
    ("reader", "deal", "twin"),
    [
        ("seat 0", HANDS, HANDS_TWIN_FOR_SEAT_0),
        ("spectator", HANDS, HANDS_TWIN_FOR_OTHERS),
        ("staff", HANDS, HANDS_TWIN_FOR_OTHERS),
        ("seat 0", FEAST, FEAST_TWIN_FOR_SEAT_0),
        ("staff", FEAST, FEAST_TWIN_FOR_OTHERS),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
@pytest.mark.slow
def test_no_route_tells_two_hidden_deals_apart(database, monkeypatch, reader, deal, twin):
    assert all_that_is_shown(reader, deal, monkeypatch) == all_that_is_shown(reader, twin, monkeypatch)


def test_the_same_routes_do_show_a_player_their_own_cards(database, monkeypatch):
    one, other = (all_that_is_shown("seat 0", deal, monkeypatch) for deal in (HANDS, HANDS_TWIN_FOR_OTHERS))
    assert telling(one, other) == {"rooms", "#", "reel", "previews", "actions", "follow"}


@pytest.mark.parametrize(
    ("reader", "deal", "twin", "key_is_out", "may_tell"),
    [
        ("playing host", HANDS, HANDS_TWIN_FOR_SEAT_0, True, set()),
        ("seat 0", FEAST, FEAST_TWIN_FOR_SEAT_0, True, set()),
        ("finished", HANDS, HANDS_TWIN_FOR_OTHERS, True, {"rooms"}),
        ("host", HANDS, HANDS_TWIN_FOR_OTHERS, False, set()),
        # The projector is the host too. It shows the gathering, and never the archive.
        ("host", FEAST, FEAST_TWIN_FOR_OTHERS, True, {"archive.zip"}),
    ],
    ids=["playing host", "seat 0", "finished", "host", "projector"],
)
@pytest.mark.slow
def test_no_route_tells_two_rounds_apart(database, monkeypatch, reader, deal, twin, key_is_out, may_tell):
    one, other = (
        all_that_a_round_shows(reader, each, monkeypatch, key_is_out=key_is_out) for each in (deal, twin)
    )
    assert telling(one, other) <= may_tell
    assert {ending(request.split()[1]) for request in one if "<the key>" in one[request]} == may_tell - {
        "rooms"
    }


def hidden(state):
    return [None in hand["critters"] for hand in state["hands"]]


def test_each_socket_follows_its_own_seat_and_the_ending_opens_everything(server):
    ann, bo, cy = server.guest("Ann"), server.guest("Bo"), server.guest("Cy")
    room = ann.create("spilled", {"mode": "hands"})
    with ann.socket(room) as anns, bo.socket(room) as bos, server.stranger().socket(room) as watcher:
        assert [hidden(each.next("room")["room"]["state"]) for each in (anns, bos)] == [
            [False, True],
            [True, True],
        ]
        bo.join(room)  # on a socket that was a spectator's
        assert hidden(bos.next("room")["room"]["state"]) == [True, False]

        ann.play(room, {"type": "show", "critter": 0})
        frames = [[each.next("event") for _ in range(2)][-1] for each in (anns, bos, watcher)]
        assert [hidden(frame["state"]) for frame in frames] == [[False, True], [True, False], [True, True]]
        assert frames[0]["event"] == frames[1]["event"] == frames[2]["event"] == cy.log(room)[-1]

        ann.play(room, {"type": "remove", "seat": 1})
        assert hidden(bos.next("event")["state"]) == [True, True]

    cy.join(ann.room(room))
    with cy.socket(room, since=4) as up_to_date, cy.socket(room, since=0) as behind:
        assert hidden(up_to_date.next("room")["room"]["state"]) == [True, False]
        # The hand was Bo's until event 4.
        assert [hidden(behind.next("event")["state"])[1] for _ in range(4)] == [True, True, True, False]

    path = f"rooms/{room['id']}"
    assert refusal(cy.get(f"{path}/reel?as=0")) == (403, "sealed")
    assert refusal(cy.get(f"{path}/replay.html")) == (409, "sealed")
    assert ok(cy.get(f"{path}/audit"))["sealed"]
    ann.play(room, {"type": "close"})
    for viewer, backs in [("all", [False, False]), (0, [False, True]), ("spectator", [True, True])]:
        first = json.loads(bo.get(f"{path}/reel?as={viewer}").text.split("\n")[0])
        assert hidden(apply(None, first["changes"])) == backs
    assert [ok(bo.get(f"{path}/audit"))[field] for field in ("sound", "sealed")] == [True, False]


def test_a_bot_carries_on_once_after_a_kill(start_server):
    server = start_server()
    ann = server.guest("Ann")
    room = ann.create("spilled", {"mode": "hands"})
    ok(ann.post(f"rooms/{room['id']}/bots"))
    for day in (1, 3):
        state = eventually(lambda: (now := ann.state(room))["moves"] and now)
        assert state["day"] == day
        critter, area = state["moves"][0]
        ann.play(room, {"type": "play", "turn": state["turn"], "critter": critter, "area": area})
        if day == 1:
            server.kill()  # before its first solver process can have started
            server.start()
    eventually(lambda: ann.state(room)["day"] == 5)
    assert [event["seat"] for event in ann.log(room) if event["action"]["type"] == "play"] == [0, 1, 0, 1]
