from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.spilled.support import saved
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import daily, fingerprints, hands, stock
from toadstool_games.spilled.dealing.stock import STARTER_SIZE, Shelf
from toadstool_games.spilled.engine.cards import Deal
from toadstool_games.spilled.files.puzzle_file import CLASSIC_PUZZLE
from toadstool_games.spilled.models import Critter, StockedPuzzle
from toadstool_games.spilled.puzzles import rated
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import BANDS, Grade
from toadstool_games.spilled.puzzles.ladder import grade_of

STALE = "Run `python manage.py make_starter`."


@pytest.fixture
def easy(database, monkeypatch):
    """A full shelf, to which upkeep adds one puzzle a call."""
    monkeypatch.setattr(stock, "SHELF_SIZE", STARTER_SIZE)
    monkeypatch.setattr(stock, "REFILL_SECONDS", 0)
    return Shelf(shipped.pack("classic").cards, "easy")


def fresh_on(shelf):
    return StockedPuzzle.objects.filter(shelf=shelf.name, dealt=False).count()


@pytest.mark.parametrize("difficulty", BANDS)
@pytest.mark.parametrize("pack", shipped.pack_names())
@pytest.mark.slow
def test_the_shipped_stock_is_what_its_seeds_deal(pack, difficulty):
    shelf = Shelf(shipped.pack(pack).cards, difficulty)
    rows = [row for row in shipped.starter().stock if row.shelf == shelf.name]
    assert len({row.puzzle for row in rows}) == STARTER_SIZE, STALE
    assert {grade_of(row.level) for row in rows} == {difficulty}
    made = generate(shelf.cards, difficulty, rows[0].seed)
    assert made.deal.puzzle == rows[0].puzzle, STALE
    assert rated.assess(made.deal) == Grade(rows[0].winning_lines, rows[0].level), STALE


def test_the_shipped_grade_of_the_classic_deal_is_current():
    deal, starter = Deal.of(CLASSIC_PUZZLE, shipped.pack("classic").cards), shipped.starter()
    assert starter.classic_deal == fingerprints.of_deal(deal), STALE
    assert Grade(starter.classic_lines, starter.classic_level) == rated.assess(deal), STALE


def test_racing_workers_never_take_the_same_puzzle(easy):
    def take(_):
        try:
            return stock.take(easy).seed
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(take, range(STARTER_SIZE)))) == STARTER_SIZE


def test_an_empty_shelf_deals_a_new_puzzle(easy):
    seeds = {stock.take(easy).seed for _ in range(STARTER_SIZE + 1)}
    assert len(seeds) == STARTER_SIZE + 1
    assert StockedPuzzle.objects.filter(shelf=easy.name).count() == STARTER_SIZE


def test_a_burst_that_fills_the_pool_shares_old_puzzles(easy, monkeypatch):
    def full(*_, **__):
        raise Unavailable("busy", "The server is busy.")

    monkeypatch.setattr(pool, "run", full)
    assert len({stock.take(easy).seed for _ in range(3 * STARTER_SIZE)}) == STARTER_SIZE


def test_upkeep_makes_one_puzzle_a_call_emptiest_shelf_first_and_then_rests(easy, monkeypatch):
    upkeep, for_daily = (
        registry.game_named("spilled").background_work,
        Shelf(easy.cards, "easy", reserved=True, level=2),
    )
    monkeypatch.setattr(daily, "shelves_of", lambda catalog: [for_daily])
    monkeypatch.setattr(hands, "shelves_of", lambda catalog: [])
    stock.take(easy)
    upkeep()
    assert (fresh_on(for_daily), fresh_on(easy)) == (1, STARTER_SIZE - 1)
    upkeep()
    assert fresh_on(easy) == STARTER_SIZE
    monkeypatch.setattr(pool, "run", lambda *_, **__: pytest.fail("Every shelf is full."))
    upkeep()


def test_one_refill_stocks_hands_for_a_class_and_each_deal_goes_to_one_room(database, monkeypatch):
    monkeypatch.setattr(stock, "REFILL_SECONDS", 600)
    monkeypatch.setattr(pool, "run", lambda work, *arguments, **_: work(*arguments))
    shelf = Shelf(shipped.pack("classic").cards, "easy", places=3)
    stock.refill([shelf])
    monkeypatch.setattr(pool, "run", lambda *_, **__: pytest.fail("The shelf ran out."))
    assert len({stock.take(shelf).deal.puzzle for _ in range(30)}) == 30


def test_hands_is_stocked_for_every_shipped_pack_and_the_default_comes_first(easy):
    shelves = hands.shelves_of(Catalog.load(drafts=False))
    assert Counter(shelf.can_wait for shelf in shelves) == {False: 9, True: 9}
    later = next(shelf for shelf in shelves if shelf.can_wait)
    stock.take(easy)
    stock.refill([later, easy])
    assert (fresh_on(later), fresh_on(easy)) == (0, STARTER_SIZE)


def test_a_shelf_that_cannot_be_filled_is_not_tried_again_at_once(database, monkeypatch):
    tries = []

    def fail(*_, **__):
        tries.append(1)
        raise Refusal("no_puzzle", "No such puzzle.")

    monkeypatch.setattr(pool, "run", fail)
    shelf = Shelf(shipped.pack("wildwood").cards, "expert", reserved=True)
    stock.refill([shelf])
    stock.refill([shelf])
    assert len(tries) == 1


def test_an_edit_reaches_the_next_game_and_ends_the_old_stock(easy, author, guest):
    Critter.objects.exclude(key="frog").filter(pack__key="classic").delete()
    saved(author.confirm(author.edit(Critter.objects.get(key="frog"), baskets=4)))
    state = guest().create("spilled")["state"]
    assert {critter["baskets"] for critter in state["queue"]} == {4}
    registry.game_named("spilled").background_work()
    assert fresh_on(easy) == 0


def test_a_new_picture_shows_at_once_and_keeps_the_stock(easy, guest):
    Critter.objects.update(art="owl")
    cards = guest().create("spilled")["state"]["cards"]
    assert {face["art"] for face in cards["critters"].values()} == {"owl"}
    assert fresh_on(easy) == STARTER_SIZE - 1
