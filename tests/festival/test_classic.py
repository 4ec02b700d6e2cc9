import pytest

from tests.festival.party import Party, classic, odds, someone, spread


def test_a_lucky_forage_puts_one_mushroom_on_the_table():
    party = Party(classic())
    assert party.do("forage", draws=[10]) == [{"type": "found", "food": "mushroom"}]
    assert party.view["table"] == spread(4)


def test_an_unlucky_forage_finds_nothing():
    party = Party(classic())
    assert party.do("forage", draws=[11]) == [{"type": "missed", "food": "mushroom"}]
    assert party.view["table"] == spread(3)


@pytest.mark.parametrize(("times", "out_of"), [(1, 2), (2, 7), (3, 3)])
def test_odds_are_exact_over_every_remainder(times, out_of):
    party = Party(classic(table=spread(), odds=odds(mushroom=(times, out_of))))
    for draw in range(out_of):
        party.do("forage", draws=[draw])
    assert party.view["table"] == spread(times)


def test_feeding_moves_one_mushroom_to_one_friend():
    party = Party(classic(someone("Ann", 1), someone("Bo", 1)))
    facts = party.do("feed", guest=2)
    assert facts == [{"type": "ate", "guest": 2, "food": "mushroom", "liked": True, "satisfaction": 2}]
    assert party.each("satisfaction") == [1, 2]
    assert party.view["table"] == spread(2)


def test_a_content_guest_eats_no_more():
    assert "Ann is content" in Party(classic(someone("Ann", 3))).refused("guest_content", "feed", guest=1)


def test_an_empty_table_says_to_forage():
    party = Party(classic(someone("Ann"), table=spread()))
    assert "forage" in party.refused("table_empty", "feed", guest=1)


@pytest.mark.parametrize("kind", ["feed", "goodbye"])
def test_an_absent_guest_is_refused(kind):
    Party(classic(someone("Ann", 3))).refused("no_such_guest", kind, guest=2)


def test_an_invited_friend_arrives_hungry_and_may_share_a_name():
    party = Party(classic(someone("Ann", 2)))
    assert party.do("invite", name=" Ann ") == [{"type": "arrived", "guest": 2, "name": "Ann"}]
    assert (party.each("id"), party.each("satisfaction")) == ([1, 2], [2, 0])


@pytest.mark.parametrize("fields", [{}, {"name": ""}, {"name": " \u3000 "}])
def test_a_blank_name_is_drawn_from_the_pool(fields):
    party = Party(classic())
    party.do("invite", draws=[7], **fields)
    assert party.each("name") == ["Birch"]


def test_a_name_may_have_forty_code_points():
    party = Party(classic())
    party.do("invite", name="🍄" * 40)
    assert "40" in party.refused("text_too_long", "invite", name="🍄" * 41)


@pytest.mark.parametrize("name", ["a\nb", "a\x00", "\x7f", "\x85", "\ud83c"])
def test_a_name_holds_no_control_character_or_lone_surrogate(name):
    Party(classic()).refused("bad_text", "invite", name=name)


def test_the_hundred_and_first_guest_waits_for_a_goodbye():
    party = Party(classic(*[someone("Ann", 3)] * 100))
    assert "100" in party.refused("too_many_guests", "invite")
    party.do("goodbye", guest=1)
    party.do("invite", name="Bo")
    assert len(party.view["guests"]) == 100


def test_only_a_content_guest_goes_home():
    party = Party(classic(someone("Ann", 2)))
    party.refused("guest_hungry", "goodbye", guest=1)
    party.do("feed", guest=1)
    assert party.do("goodbye", guest=1) == [{"type": "departed", "guest": 1}]
    assert party.view["guests"] == []


def test_an_id_is_never_reused():
    party = Party(classic(someone("Ann", 3)))
    party.do("goodbye", guest=1)
    party.do("invite", name="Bo")
    assert party.each("id") == [2]


def test_a_festival_without_a_budget_goes_on_when_everyone_is_content():
    party = Party(classic(someone("Ann", 2)))
    party.do("feed", guest=1)
    assert party.view["status"] == "playing"
    party.do("close")
    assert (party.view["status"], party.view["outcome"]) == ("closed", None)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("forage", {"food": "berry"}),
        ("forage", {"tree": 0}),
        ("feed", {"guest": 1, "food": "berry"}),
        ("feed", {"guest": 1, "food": "poisonous"}),
        ("invite", {"species": "fox"}),
        ("invite", {"likes": "berries"}),
        ("invite", {"bond": 1}),
        ("bond", {"friend": 1, "pet": 2}),
    ],
)
def test_grand_features_are_refused(kind, fields):
    Party(classic(someone("Ann"), someone("Bo"))).refused("feature_off", kind, **fields)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("feed", {}),
        ("feed", {"guest": "1"}),
        ("feed", {"guest": True}),
        ("feed", {"guest": 2**53}),
        ("feed", {"guest": 1, "food": "cake"}),
        ("forage", {"tree": 3}),
        ("forage", {"food": "poisonous"}),
        ("invite", {"name": 7}),
    ],
)
def test_malformed_actions_are_refused(kind, fields):
    Party(classic(someone("Ann"))).refused("bad_action", kind, **fields)


def test_there_is_no_rewind():
    Party(classic()).refused("unknown_action", "rewind", turn=0, day=1)
