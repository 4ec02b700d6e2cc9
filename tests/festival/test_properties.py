"""What holds after any actions, under any mix of features."""

from hypothesis import given, settings
from hypothesis import strategies as st

from festival.engine.rules import RULES
from festival.engine.setup import CONTENT
from games.kernel import table as tables
from games.kernel.actions import read_request
from games.kernel.refusal import Refusal
from tests.festival.party import FEATURES, SPECIES, grand, only, someone, spread

SECRET = bytes(32)

ids = st.integers(1, 6)


def action(kind, optional=None, **required):
    return st.fixed_dictionaries({"type": st.just(kind), **required}, optional=optional)


actions = st.one_of(
    action("forage", {"food": st.just("berry"), "tree": st.integers(0, 2)}),
    action("feed", {"food": st.sampled_from(["berry", "poisonous"])}, guest=ids),
    action("invite", {"species": st.sampled_from([kind["key"] for kind in SPECIES]), "bond": ids}),
    action("bond", friend=ids, pet=ids),
    action("goodbye", guest=ids),
)


@st.composite
def setups(draw):
    features = set(FEATURES) - draw(st.sets(st.sampled_from(FEATURES)))
    features |= {"berries"} if "tastes" in features else set()
    features |= {"animals"} if "pets" in features else set()
    guests = [someone("Ann", 2), someone("Bo", 3)]
    guests += [someone("Rex", 2, species="fox"), someone("Sid", species="snail")] * ("animals" in features)
    table = spread(4, 2 * ("berries" in features), 2 * ("poison" in features))
    return grand(*guests, features=only(*features), table=table, forages=draw(st.none() | st.integers(1, 5)))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(setups(), st.lists(actions, min_size=15, max_size=40))
def test_any_game_keeps_its_books_and_replays_to_the_same_state(setup, requests):
    table, opening = tables.create("room", RULES, setup, secret=SECRET, at=0)
    events, history = [opening], [(table, table.view())]
    for request in requests:
        try:
            table, event = tables.decide(
                table, 0, read_request(RULES, request), action_id="a", secret=SECRET, at=0
            )
        except Refusal:
            continue
        events.append(event)
        history.append((table, table.view()))

    for earlier, view in history:
        assert earlier.view() == view, "a later step changed an earlier state"
        tally, guests = view["tally"], {guest["id"]: guest for guest in view["guests"]}
        assert min(view["table"].values()) >= 0
        assert sum(view["table"].values()) == sum(setup["table"].values()) + tally["finds"] - tally["meals"]
        for guest in guests.values():
            assert 0 <= guest["satisfaction"] <= CONTENT
            if guest["bond"] is not None:
                assert guests[guest["bond"]]["bond"] == guest["id"]
                assert (guests[guest["bond"]]["species"] is None) != (guest["species"] is None)
    assert tables.replay_all(events, {RULES.version: RULES}).view() == table.view()
