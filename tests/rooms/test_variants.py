"""A game has variants, and a variant has whichever parts it defines."""

import subprocess
import sys
from typing import Annotated

import pytest
from django.templatetags.static import static
from msgspec import Meta, Struct

from tests.gatherings.support import Party
from tests.support.bot import ok, refusal
from tests.third_game.pockets import PocketsRules, give_three
from tests.third_game.rules import LuckyDipRules
from toadstool.game import Game, Players, Variant
from toadstool.parts import Bots, Forks
from toadstool.variants import defines, resolve
from toadstool_games.gatherings.models import Gathering
from toadstool_games.rooms import registry

CLOSE = {"type": "close"}


class QuickRules(LuckyDipRules):
    version = "fair/1"


class SecretRules(PocketsRules):
    version = "fair/2"


class NewerQuickRules(LuckyDipRules):
    version = "fair/3"


class QuickOptions(Struct, forbid_unknown_fields=True):
    goal: Annotated[int, Meta(title="Goal", ge=1, le=9)] = 1


class Quick(Variant):
    name, title, versions, options = "quick", "Quick", (QuickRules(), NewerQuickRules()), QuickOptions

    def score(self, table, seat):
        return super().score(table, seat) // 2


class Secret(Variant, Forks, Bots):
    name, title, versions, players = "secret", "Secret", (SecretRules(),), Players(2, 2)

    def strategy(self, table):
        return give_three


class Fair(Game):
    name, title, variants = "fair", "The Fair", (Quick, Secret)
    picture = "toadstool/favicon.svg"


@pytest.fixture
def fair(monkeypatch):
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    registry.register(Fair())


def catalogue(reader):
    games = ok(reader.get("games"))["results"]
    return {(game["name"], variant["name"]): variant for game in games for variant in game["variants"]}


def test_a_part_is_had_by_defining_its_method_and_not_by_inheriting():
    quick, secret = resolve(Fair())
    assert [defines(quick, "score"), defines(quick, "strategy"), quick.companions(None)] == [True, False, 0]
    assert [defines(secret, "strategy"), defines(secret, "fork")] == [True, False]


def test_the_methods_of_a_game_that_is_its_own_variant_share_their_attributes():
    class Loaded(Game):
        name, title = "loaded", "Loaded"

        def load_content(self):
            self.words = ["fern"]

        def summary(self, table):
            return {"words": self.words}

    game = Loaded()
    [only] = resolve(game)
    game.load_content()
    assert (only.name, only.summary(None)) == ("loaded", {"words": ["fern"]})


def test_variants_resolve_without_django():
    code = "import sys, toadstool.variants; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_catalogue_says_what_each_variant_can_do(fair, stranger):
    found = catalogue(stranger)
    can = {key: {it for it in ("forks", "bots", "crowd", "secrets") if found[key][it]} for key in found}
    assert can["spilled", "puzzle"] == {"forks", "crowd"}
    assert can["spilled", "hands"] == {"forks", "bots", "secrets"}
    assert can["festival", "sandbox"] == {"crowd"}
    assert can["festival", "feast"] == can["fair", "secret"] == {"bots", "secrets"}
    assert found["spilled", "hands"]["players"] == {"least": 2, "usual": 3, "most": 4, "drop_in": True}
    assert [found[key]["players"]["usual"] for key in [("spilled", "puzzle"), ("dip", "dip")]] == [1, 2]
    assert found["dip", "dip"]["options"] is None

    quick = found["fair", "quick"]
    assert (quick["rules"], quick["picture"]) == (["fair/1", "fair/3"], static("toadstool/favicon.svg"))
    goal = {"title": "Goal", "type": "integer", "minimum": 1, "maximum": 9, "default": 1}
    assert quick["options"]["properties"] == {"goal": goal}


def test_every_option_of_ours_has_a_title_or_stays_out_of_forms(stranger):
    schemas = [variant["options"] for variant in catalogue(stranger).values() if variant["options"]]
    fields = [field for schema in schemas for field in schema["properties"].values()]
    assert len(schemas) >= 4
    assert [field for field in fields if "title" not in field and field.get("x-form") is not False] == []


def test_the_options_become_the_setup_of_the_newest_rules(fair, guest):
    ann = guest("Ann")
    room = ann.create("fair", {"goal": 4})
    opening = ann.log(room)[0]["action"]
    assert (room["variant"], opening["rules"], opening["setup"]) == ("quick", "fair/3", {"goal": 4})
    for asked, code in [
        ({"options": {"goal": 10}}, "bad_options"),
        ({"variant": "secret", "options": {"goal": 4}}, "bad_options"),
        ({"variant": "slow"}, "unknown_variant"),
    ]:
        assert refusal(ann.post("rooms", {"game": "fair", **asked})) == (400, code)


@pytest.mark.parametrize(
    ("asked", "variant"),
    [
        ({"game": "spilled", "options": {"tutorial": True}}, "puzzle"),
        ({"game": "spilled", "options": {"mode": "hands", "daily": False}}, "hands"),
        ({"game": "festival", "options": {"preset": "classic", "seats": None, "guided": False}}, "sandbox"),
        ({"game": "festival", "options": {"preset": "feast"}}, "feast"),
        ({"game": "festival", "variant": "feast"}, "feast"),
        ({"game": "festival", "variant": "feast", "options": {"preset": "feast"}}, "feast"),
    ],
)
def test_a_request_names_a_variant_or_its_options_do(guest, asked, variant):
    assert ok(guest().post("rooms", asked))["variant"] == variant


def test_lists_name_the_variant_and_filter_by_it(fair, guest):
    ann = guest("Ann")
    rooms = {name: ok(ann.post("rooms", {"game": "fair", "variant": name})) for name in ("quick", "secret")}
    for room in rooms.values():
        ok(ann.post(f"rooms/{room['id']}/open", {"open": True}))
    for route in (
        "rooms?game=fair",
        "rooms?live=true&game=fair",
        "rooms?open=true&game=fair",
        "me/rooms?game=fair",
    ):
        assert {each["variant"] for each in ok(ann.get(route))["results"]} == set(rooms)
        for name, room in rooms.items():
            assert [each["id"] for each in ok(ann.get(f"{route}&variant={name}"))["results"]] == [room["id"]]
        assert refusal(ann.get(f"{route}&variant=slow")) == (400, "unknown_variant")
    assert refusal(ann.get("rooms?variant=quick")) == (400, "bad_query")


def test_a_team_goes_from_variant_to_variant_with_a_place_for_each(guest):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("festival")
    bob.join(room)
    for asked, variant in [
        ({"variant": "feast"}, "feast"),
        ({}, "feast"),
        ({"options": {"preset": "classic"}}, "sandbox"),
        ({"options": {"preset": "feast"}}, "feast"),
    ]:
        ann.play(room, CLOSE)
        if asked:
            assert refusal(bob.post(f"rooms/{room['id']}/rematch", asked)) == (409, "host_only")
        room = ok(ann.post(f"rooms/{room['id']}/rematch", asked))
        assert (room["variant"], room["state"]["seats"], room["bench"]) == (variant, [0, 1], [])
    games = ok(bob.get(f"teams/{room['team']}/rooms"))["results"]
    assert sorted(each["variant"] for each in games) == ["feast"] * 3 + ["sandbox"] * 2


def test_a_round_is_of_a_variant_and_fits_its_players(fair, guest):
    friday = Party(guest, "Ann", "Bob")
    too_small = friday.post("rounds", {"game": "fair", "variant": "secret", "table_size": 1})
    assert refusal(too_small) == (400, "bad_table_size")
    friday.start("fair")
    for player in friday.players:
        friday.win_dip(player)
    assert friday.points() == {"Ann": 500, "Bob": 500}
    assert friday.view()["latest"]["variant"] == "quick"
    friday.start("fair", 2, variant="secret")
    assert friday.view()["latest"]["variant"] == "secret"


def test_a_playlist_stored_before_there_were_variants_still_plays(guest):
    friday = Party(guest, "Ann", "Bob")
    stored = {"game": "festival", "options": {"preset": "feast"}, "table_size": 2, "seconds": None}
    Gathering.objects.update(playlist=[stored])
    assert ok(friday.get("desk"))["playlist"]["rounds"][0]["variant"] == "feast"
    ok(friday.post("rounds", {}))
    room = friday.players[0].room(friday.room(friday.players[0]))
    assert (room["variant"], room["state"]["seats"]) == ("feast", [0, 1])
