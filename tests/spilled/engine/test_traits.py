"""Each part of the vocabulary, and our rulings on how the parts meet."""

import pytest

from tests.spilled.engine.support import after, deal_of, standing, trait
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine import facts, reactions
from toadstool_games.spilled.engine.cards import AreaCard, CritterCard
from toadstool_games.spilled.engine.facts import Cause, Who
from toadstool_games.spilled.engine.traits import trait_problems

FIRST = (0, 0)


def of_type(kind, day):
    return [fact for fact in day if isinstance(fact, kind)]


def in_one_area(critters, area="field", extra=()):
    """Play these critters into the first area, one a day."""
    names = critters.split()
    queue = " ".join(f"{name} frog" for name in names)
    return after(deal_of(queue, f"{area} field field", extra=extra), *[FIRST] * len(names))


@pytest.mark.parametrize(
    ("critters", "area", "gathered", "left_standing"),
    [
        ("frog bee", "field", 4, [("frog", 2, 3), ("bee", 1, 2)]),
        ("mouse bee", "field", 5, [("mouse", 3, 2), ("bee", 1, 2)]),
        ("frog otter", "field", 4, [("frog", 1, 3), ("otter", 1, 2)]),
        ("turtle grizzly", "field", 5, [("turtle", 1, 4), ("grizzly", 3, 1)]),
        ("squirrel frog", "field", 5, [("frog", 2, 5)]),
        ("squirrel raccoon", "field", 5, [("raccoon", 4, 4)]),
        ("ant frog", "field", 3, [("frog", 1, 4), ("ant", 1, 2)]),
        ("owl", "field", 1, [("owl", 2, 2)]),
        ("boar", "field", 3, [("boar", 2, 2)]),
        ("moose", "field", 0, [("moose", 4, 1)]),
        ("frog", "dunes", 2, [("frog", 2, 3)]),
        ("grizzly frog", "meadow", 1, [("frog", 1, 4)]),
        ("goose", "cave", 2, [("goose", 1, 3), ("goose", 1, 3)]),
        ("goose", "peak", 2, [("goose", 1, 1)]),
        ("goose", "grove", 6, [("goose", 1, 1)] * 3),
        ("frog sheep", "river", 3, [("sheep", 1, 3)]),
    ],
)
def test_cards_do_what_they_say(critters, area, gathered, left_standing):
    board, _ = in_one_area(critters, area)
    assert (99 - board.areas[0].mushrooms, standing(board)) == (gathered, left_standing)


def test_a_critter_that_is_passed_over_grows_in_the_queue():
    board, _ = after(deal_of("frog sloth"), FIRST)
    assert (board.queue[-1].who, board.queue[-1].baskets) == (Who(1, "sloth"), 3)


def test_nobody_runs_out_of_time_in_the_queue():
    mayfly = CritterCard("Mayfly", "ant", 1, 2, (trait("passed", "self", "time", -9),))
    board, _ = after(deal_of("frog mayfly", extra=[mayfly]), FIRST)
    assert board.queue[-1].time == 1


def test_a_mover_can_go_left_and_wraps_round():
    board, _ = after(deal_of("bat"), FIRST)
    assert standing(board, 2) == [("bat", 2, 2)]


def test_a_critter_that_dies_on_entering_still_entered_but_its_when_played_trait_does_not_act():
    bog = AreaCard("Bog", "swamp", 3, (trait("entered", "subject", "time", -2),))
    board, day = in_one_area("rhino grizzly", "bog", extra=[bog])
    assert Who(2, "grizzly") in [fact.critter for fact in of_type(facts.Left, day)]
    assert board.areas[0].mushrooms == 99 - 1 - 2


def test_a_change_names_its_cause_and_what_rewrote_it():
    _, day = in_one_area("rhino goose")
    copy_entered = Cause("rhino", "other_entered", 0, Who(8, "goose"))
    assert of_type(facts.Changed, day)[-1] == facts.Changed(Who(0, "rhino"), "baskets", 1, 3, copy_entered)

    _, day = in_one_area("penguin grizzly")
    assert to_json(of_type(facts.Changed, day)[0]) == {
        "type": "changed",
        "critter": {"id": 0, "kind": "penguin"},
        "stat": "time",
        "by": -1,
        "value": 1,
        "cause": {"kind": "grizzly", "trigger": "played", "id": 2},
        "rewrites": [{"kind": "penguin", "trigger": "changing", "id": 0}],
    }


def test_facts_say_why_a_critter_did_not_gather_or_age():
    _, day = in_one_area("frog", "jungle")
    assert of_type(facts.Idled, day) == [
        facts.Idled(Who(0, "frog"), 0, "trait", Cause("jungle", "gathering"))
    ]
    _, day = in_one_area("frog grizzly", "beach")
    assert [fact.reason for fact in of_type(facts.Idled, day)] == ["no_baskets"]
    assert [(fact.critter.kind, fact.cause.kind) for fact in of_type(facts.Rested, day)] == [
        ("grizzly", "beach")
    ]
    _, day = after(deal_of("goose", mushrooms=(2, 5, 6)), FIRST)
    assert [fact.reason for fact in of_type(facts.Idled, day)] == ["nothing_left"]


def test_an_endless_chain_fizzles_at_the_depth_limit():
    phoenix = CritterCard("Phoenix", "eagle", 1, 1, (trait("left", "self", "copy"),))
    pyre = AreaCard("Pyre", "desert", 3, (trait("entered", "subject", "time", -1),))
    _, day = in_one_area("phoenix", "pyre", extra=[phoenix, pyre])
    daytime = day[: day.index(facts.NightFell())]
    assert len(of_type(facts.Summoned, daytime)) == reactions.MAX_DEPTH // 2
    assert len(of_type(facts.Fizzled, daytime)) == 1


def test_a_wide_chain_fizzles_at_the_work_limit(monkeypatch):
    monkeypatch.setattr(reactions, "MAX_REACTIONS", 2)
    _, day = in_one_area("goose", "canyon")
    assert [fact.critter.id for fact in of_type(facts.Changed, day)] == [0, 0]
    assert of_type(facts.Fizzled, day) == [
        facts.Fizzled(0, Cause("canyon", "entered", None, Who(8, "goose")))
    ]


@pytest.mark.parametrize(
    ("sentence", "on_area", "field"),
    [
        (trait("passed", "self", "time", 1), True, "trigger"),
        (trait("night", "self", "time", 1), True, "target"),
        (trait("left", "self", "time", 1), False, "target"),
        (trait("night", "self", "swap"), False, "effect"),
        (trait("left", "others", "move_left"), False, "effect"),
        (trait("gathering", "self", "only"), False, "condition"),
        (trait("passed", "self", "time", 1, "alone"), False, "condition"),
        (trait("night", "self", "time"), False, "amount"),
        (trait("night", "self", "time", 10), False, "amount"),
        (trait("night", "self", "rest", 1), False, "amount"),
        (trait("night", "self", "rest", 0, "time_at_most"), False, "threshold"),
        (trait("night", "self", "rest", 0, "alone", 2), False, "threshold"),
    ],
)
def test_a_senseless_trait_is_refused_by_field(sentence, on_area, field):
    assert list(trait_problems(sentence, on_area=on_area)) == [field]
