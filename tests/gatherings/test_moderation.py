import io

from django.core.management import call_command

from tests.gatherings.support import PUZZLE
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.bot import ok, refusal
from toadstool_games.gatherings import aliases
from toadstool_games.gatherings.models import Gathering, Member
from toadstool_games.rooms.models import ListedWord, Player, Report, StaffAction
from toadstool_games.rooms.reading.word_list import WordList


def do(staff, path):
    assert staff.post(f"/admin/{path}/", {"reason": "spam", "term": "a day"}).status_code == 302


def test_a_title_and_a_name_are_reported_and_the_title_is_cleared(party, staff, guest):
    friday = party("Ann", "Bob")
    ann = friday.players[0]
    ok(friday.post("reports", {}, by=ann))
    ok(friday.post("reports", {"member": 2}, by=ann))
    assert refusal(friday.post("reports", {"member": 9}, by=ann)) == (404, "no_member")
    assert refusal(friday.post("reports", {}, by=guest())) == (404, "no_gathering")
    said = Report.objects.order_by("id").values_list("said", "player__name")
    assert list(said) == [("Friday", "Host"), ("Bob", "Bob")]
    assert f"/admin/gatherings/gathering/{friday.id}/" in staff.get("/admin/rooms/report/").text

    do(staff, f"gatherings/gathering/{friday.id}/retitle")
    assert (friday.view()["title"], StaffAction.objects.get().deed) == ("Gathering", "retitle")


def test_a_muted_host_types_no_title_and_no_name(party, staff):
    friday = party("Ann")
    do(staff, f"rooms/player/{Player.objects.get(name='Host').id}/mute")
    assert refusal(friday.host.post("gatherings", {"title": "Rude"})) == (403, "muted")
    assert refusal(friday.post("members/1/name", {"name": "Rude"})) == (403, "muted")
    friday.start()


def test_a_round_goes_on_through_a_ban_and_a_purge(party, staff):
    friday = party("Ann", "Bob", "Cy")
    ann, bob, cy = friday.players
    friday.start()
    do(staff, f"rooms/player/{Player.objects.get(name='Bob').id}/ban")
    assert refusal(friday.knock(bob, "join")) == refusal(bob.get(friday.path)) == (403, "banned")
    do(staff, f"rooms/room/{friday.room(cy)}/purge")
    ann.play(friday.room(ann), {"type": "dip"})
    friday.end()
    assert len(friday.start()["tables"]) == 2
    assert friday.get("archive.zip").status_code == 200


def test_a_ban_leaves_a_teachers_marks_alone_and_erasure_does_not(party, staff):
    lesson = party("Ann", "Bob", class_mode=True)
    ok(lesson.post("class-list", {"text": "Ann Lee\nBob Ng"}))
    for pupil, name in zip(lesson.players, ["Ann Lee", "Bob Ng"], strict=True):
        ok(lesson.post("pick", {"name": name}, pupil))
    lesson.start()
    lesson.win_dip(lesson.players[0])
    marks, ann = lesson.results(), Player.objects.get(name="Ann").id

    do(staff, f"rooms/player/{ann}/ban")
    assert (lesson.results(), lesson.view()["players"]) == (marks, 1)
    do(staff, f"rooms/player/{ann}/erase")
    assert (lesson.results()[0]["name"], lesson.results()[0]["label"]) == ("Former player", "")

    ok(lesson.host.delete("account"))
    assert (Gathering.objects.get().class_list, Member.objects.exclude(label="").count()) == ([], 0)


def test_the_projector_keeps_to_the_word_list_and_the_results_do_not(party):
    ListedWord.objects.create(word="stinkhorn")
    friday = party("Stinkhorn", "Cassandra")
    friday.start()
    table = friday.room(friday.players[0])

    assert list(friday.points()) == ["Name hidden", "Cassandra"]
    for reply in friday.host.get(friday.path), friday.host.get(f"rooms/{table}"):
        assert "Name hidden" in reply.text
        assert "Stinkhorn" not in reply.text
    assert "Stinkhorn" in friday.get("results.csv").text


def test_no_generated_name_is_on_the_word_list():
    assert list(filter(WordList().hides, aliases.ALL)) == []


def test_standings_archive_and_rebuild_agree_after_all_that_staff_can_do(party, staff):
    friday = party("Ann", "Bob", "Cy", "Di", "Eve")
    ann, _, cy, _, eve = friday.players
    friday.start(**PUZZLE)
    for each in friday.players:
        play(each, friday.room(each), CLASSIC_WIN)
    cys, full = friday.room(cy), friday.points()["Ann"]
    friday.start("spilled", 2, options={"mode": "hands"})
    for name, action in ("Bob", "ban"), ("Di", "erase"):
        do(staff, f"rooms/player/{Player.objects.get(name=name).id}/{action}")
    do(staff, f"rooms/room/{friday.room(eve)}/purge")
    ok(friday.post("close"))
    do(staff, f"rooms/room/{cys}/purge")
    ann.http.delete("account").raise_for_status()

    standings = friday.view()["standings"]
    assert {row["member"]: row["points"] for row in standings} == {1: full, 2: full, 3: 0, 4: full, 5: full}
    assert not {"Ann", "Bob", "Di"} & {row["name"] for row in standings}
    audited = ok(cy.http.post("gatherings/audits", content=friday.archive()))["standings"]
    assert audited == [{key: row[key] for key in ("member", "points", "rank")} for row in standings]
    call_command("rebuild", stdout=io.StringIO())
    assert friday.view()["standings"] == standings


def test_a_moderators_rename_reaches_a_gathering_and_its_tables(party, staff):
    friday = party("Rude")
    [rude] = friday.players
    friday.start()
    ok(friday.post("close"))
    page = f"/admin/rooms/player/{Player.objects.get(name='Rude').id}/rename/"
    assert staff.post(page, {"reason": "spam", "name": "Polite"}).status_code == 302

    assert list(friday.points()) == ["Polite"]
    assert rude.room(friday.room(rude))["players"][0]["name"] == "Polite"
