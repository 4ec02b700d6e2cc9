from games.rooms.models import Player, Report, StaffAction
from tests.support.bot import ok, refusal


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
