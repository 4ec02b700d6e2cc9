import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.spilled.support import CLASSIC, CLASSIC_WIN, Author, errors, play, saved
from tests.support.bot import ok
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.engine.traits import Trait
from toadstool_games.spilled.models import Area, AuthoredPuzzle, CardTrait, Critter, Pack, Shipment

NIGHT_OWL = {"traits__0__trigger": "night", "traits__0__effect": "baskets", "traits__0__amount": 2}


@pytest.fixture
def pack(database):
    return Pack.objects.create(name="Mine")


def critter(kind):
    return Critter.objects.get(key=kind)


def test_a_critter_is_built_from_drop_downs_and_its_text_is_generated(author, pack, stranger):
    saved(author.add("critter", name="Hoot", pack=pack.pk, baskets=2, **NIGHT_OWL))
    trait = Trait(trigger="night", target="self", effect="baskets", amount=2)
    assert critter("hoot").printed().traits == (trait,)

    saved(author.edit(pack, published="on"))
    face = ok(stranger.get("spilled/cards"))["packs"][-1]["cards"]["critters"]["hoot"]
    assert face["text"] == ["Each night, it gets +2 baskets."]


def test_saving_a_shipped_card_untouched_changes_nothing(author):
    before = Catalog.load(drafts=True)
    for card in [*Critter.objects.all()[1::3], *Area.objects.all()[::2]]:
        saved(author.edit(card))
    assert Catalog.load(drafts=True) == before


def test_choosing_no_trigger_removes_a_trait(author, pack):
    saved(author.add("critter", name="Hoot", pack=pack.pk, **NIGHT_OWL))
    saved(author.edit(critter("hoot"), traits__0__trigger=""))
    assert critter("hoot").printed().traits == ()


def test_unsound_cards_are_refused_at_the_field(author, pack):
    cases = [
        ("critter", {"name": " FROG "}, "name"),
        ("critter", {"name": "beach"}, "name"),
        ("critter", {"name": "Two\tlines"}, "name"),
        ("critter", {"time": 0}, "time"),
        ("critter", {"baskets": 100}, "baskets"),
        ("critter", {"art": "dragon"}, "art"),
        ("critter", {"traits__0__trigger": "night", "traits__0__effect": "swap"}, "traits-0-effect"),
        ("critter", {**NIGHT_OWL, "traits__0__amount": ""}, "traits-0-amount"),
        ("critter", {**NIGHT_OWL, "traits__0__target": ""}, "traits-0-target"),
        ("area", {"room": 4}, "room"),
        ("area", {"traits__0__trigger": "passed"}, "traits-0-trigger"),
        ("area", {"traits__0__trigger": "night", "traits__0__target": "self"}, "traits-0-target"),
    ]
    for model, values, field in cases:
        assert list(errors(author.add(model, **{"name": "New", "pack": pack.pk, **values}))) == [field], (
            values
        )
    assert not pack.cards.exists()


@pytest.mark.parametrize(("model", "limit"), [("critter", 2), ("area", 1)])
def test_a_critter_has_two_traits_at_most_and_an_area_one(author, pack, model, limit):
    trait = {"trigger": "night", "condition": "always", "target": "everyone", "effect": "rest"}
    traits = {f"traits-{n}-{field}": word for n in range(limit + 1) for field, word in trait.items()}
    response = author.add(model, name="New", pack=pack.pk, traits__TOTAL_FORMS=limit + 1, **traits)
    assert "at most" in errors(response)["traits"]


def test_two_open_tabs_cannot_add_more_traits_than_one(author, pack):
    saved(author.add("area", name="Glade", pack=pack.pk))
    url, trait = author.url(Area.objects.get(key="glade")), {**NIGHT_OWL, "traits__0__target": "everyone"}
    stale = author.fields(url)
    saved(author.submit(url, **trait))
    merged = author.submit(url, stale, **{**trait, "traits__0__amount": 2})
    assert errors(author.resubmit(merged))["traits"] == "An area has at most one trait."


def test_the_preview_draws_a_half_filled_form_and_steers_its_traits(author):
    fields = author.fields("/admin/spilled/area/add/")
    reply = author.submit("/admin/spilled/area/preview/", fields, room="lots", **NIGHT_OWL).json()
    assert (reply["card"]["name"], reply["card"]["room"]) == ("Unnamed", 1)
    assert reply["traits"][0]["choices"]["target"] == ["everyone", "oldest", "newest"]
    assert "does not go with" in reply["traits"][0]["problem"]
    assert author.client.post("/admin/spilled/critter/preview/").json()["card"]["text"] == []


def test_after_a_critter_is_edited_then_deleted_games_old_and_running_replay_unchanged(author, guest):
    ann = guest()
    old, running = (ann.create("spilled", {"puzzle": CLASSIC}) for _ in range(2))
    final = play(ann, old, CLASSIC_WIN)
    play(ann, running, CLASSIC_WIN[:3])

    def replays():
        tables.forget()
        return [[ann.room(room, at=event["seq"]) for event in ann.log(room)] for room in (old, running)]

    before = replays()
    saved(author.confirm(author.edit(critter("frog"), baskets=9)))
    assert ann.create("spilled", {"puzzle": CLASSIC})["state"]["queue"][4]["baskets"] == 9
    assert replays() == before
    saved(author.confirm(author.delete(critter("frog"))))
    assert replays() == before
    assert play(ann, running, CLASSIC_WIN[3:]) == final
    assert ok(ann.get(f"rooms/{running['id']}/audit"))["sound"]


def test_shipped_content_never_overwrites_an_edit_or_undoes_a_deletion(database):
    Critter.objects.filter(key="frog").update(baskets=7)
    CardTrait.objects.filter(card__key="rhino").delete()
    critter("goose").delete()
    Pack.objects.get(key="wildwood").delete()
    AuthoredPuzzle.objects.all().delete()
    edited = Catalog.load(drafts=True)
    registry.game_named("spilled").load_content()
    assert Catalog.load(drafts=True) == edited
    assert not AuthoredPuzzle.objects.exists()


def test_a_newly_shipped_pack_yields_to_an_authors_names(pack, caplog):
    Pack.objects.get(key="wildwood").delete()
    Shipment.objects.filter(name="pack:wildwood").delete()
    Critter.objects.create(pack=pack, name=shipped.pack("wildwood").critters[-1].name, art="owl")
    shipped.load()
    assert not Pack.objects.filter(key="wildwood").exists()
    assert "was not loaded" in caplog.text


def test_the_classic_pack_stays_published(author):
    classic = Pack.objects.get(key="classic")
    saved(author.edit(classic, name="Other", published=False))
    saved(author.act("unpublish", classic))
    assert author.client.post(author.url(classic, "delete"), {"post": "yes"}).status_code == 403
    assert "dealt from the Classic pack" in author.act("delete_selected", classic, post="yes").text
    assert Pack.objects.filter(name="Classic", published=True).exists()


def test_someone_who_may_only_view_can_read_but_change_nothing(database):
    user, client = User.objects.create_user("reader", is_staff=True), Client()
    client.force_login(user)
    reader, rows = Author(client), [critter("rhino"), Pack.objects.first(), AuthoredPuzzle.objects.get()]
    for row in rows:
        assert client.post(reader.url(row, "playtest")).status_code == 403
    assert client.get(reader.url(rows[1], "export")).status_code == 403

    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    for row in rows:
        assert "_playtest" not in client.get(reader.url(row)).text
        assert client.post(reader.url(row), {"name": "Mine"}).status_code == 403
    assert "another critter enters" in client.get(reader.url(rows[0])).text
    assert client.get("/admin/spilled/pack/import/").status_code == 403


def test_a_trait_removed_in_another_tab_stays_removed(author):
    owl = Critter.objects.get(key="owl")
    stale = author.fields(author.url(owl))
    saved(author.edit(owl, traits__0__trigger=""))
    saved(author.resubmit(author.submit(author.url(owl), stale, baskets=2)))
    assert (Critter.objects.get(key="owl").baskets, owl.traits.count()) == (2, 0)
