import pytest

from tests.spilled.engine.support import Room, after, deal_of, refused, trait
from toadstool_games.spilled.engine import display, traits, versions
from toadstool_games.spilled.engine.cards import CritterCard


def test_views_and_summaries_name_their_rules():
    room = Room()
    assert room.view["rules"] == display.summary(room.state).rules == "spilled/1"


@pytest.mark.parametrize("trigger", ["played", "gathering", "changing"])
def test_an_effect_from_a_later_version_is_an_error_and_never_skipped(trigger, monkeypatch):
    monkeypatch.setitem(traits._EFFECTS, trigger, ("vanish",))
    ghost = CritterCard("Ghost", "frog", 1, 3, (trait(trigger, "self", "vanish"),))
    deal = deal_of("ghost", "canyon field field", extra=[ghost])

    with refused("unknown_effect", "Ghost has the effect 'vanish', which is not in the rules spilled/1"):
        versions.require_known(deal.cards, "spilled/1")
    with pytest.raises(ValueError, match="no effect 'vanish'"):
        after(deal, (0, 0))
