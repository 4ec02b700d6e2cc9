"""Everybody's choices, played out together."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from toadstool_festival.feast.board import BASKET, HANDFUL, Basket, Board, Diner, handful, opening_board
from toadstool_festival.feast.facts import (
    Foraged,
    GuestCame,
    GuestLeft,
    Heartened,
    Limit,
    Rested,
    RoundFact,
    Served,
)
from toadstool_festival.feast.setup import REST, Choice, FeastSetup
from toadstool_festival.feast.wood import SPOTS, Crop, crop_of


class Report(Struct, frozen=True):
    """One round, as it went."""

    round: int
    facts: tuple[RoundFact, ...]
    stand_ins: tuple[int, ...] = ()  # the places that a bot chose for


def play_round(setup: FeastSetup, board: Board, choices: Sequence[Choice]) -> tuple[Board, Report]:
    """`choices` are by place, and legal."""
    now = _Round(setup, board)
    # Who gets the last berry, or reaches a guest first, goes round the table.
    places = [(board.round - 1 + step) % setup.places for step in range(setup.places)]
    for spot in SPOTS:
        if foragers := [place for place in places if choices[place].spot == spot]:
            now.forage(spot, foragers)
    for place in places:
        if (guest := choices[place].guest) is not None:
            now.serve(place, guest)
    now.facts += [Rested(place) for place in places if choices[place] == REST]
    now.see_off()
    if now.board(board.round).outcome:
        return now.board(board.round), Report(board.round, tuple(now.facts))
    now.welcome()
    return now.board(board.round + 1), Report(board.round, tuple(now.facts))


def play_witness(setup: FeastSetup) -> tuple[Board, list[Report]]:
    """As far as the dealer's way to win is legal."""
    board, reports = opening_board(setup), []
    for choices in setup.witness:
        if board.outcome or len(choices) != setup.places:
            break
        if any(choice not in board.choices(place) for place, choice in enumerate(choices)):
            break
        board, report = play_round(setup, board, choices)
        reports.append(report)
    return board, reports


class _Round:
    def __init__(self, setup: FeastSetup, board: Board) -> None:
        self._setup, self._number = setup, board.round
        self._baskets, self._patches = list(board.baskets), list(board.patches)
        self._guests = list(board.guests)
        self.facts: list[RoundFact] = []

    def board(self, number: int) -> Board:
        return Board(number, tuple(self._baskets), tuple(self._patches), tuple(self._guests))

    def forage(self, spot: int, foragers: list[int]) -> None:
        patch, share = self._patches[spot], handful(len(foragers))
        left = self._setup.stocks.of(self._setup.wood.sizes[spot]) - patch.taken
        room = {place: min(share, BASKET - self._baskets[place].holding(spot)) for place in foragers}
        # They pick in turn, one at a time, so that a shortage is shared.
        picks = [place for turn in range(share) for place in foragers if turn < room[place]]
        picked = picks[:left]
        self._patches[spot] = replace(patch, taken=patch.taken + len(picked), empty=len(picks) > left)
        for place in foragers:
            found, before = picked.count(place), self._baskets[place]
            after = Basket(spot, before.holding(spot) + found) if found else before
            self._baskets[place] = after
            tipped, limit = before.count + found - after.count, _limit(found, room[place], share)
            self.facts.append(Foraged(place, spot, found, limit, len(foragers), tipped, after.count))

    def serve(self, place: int, guest_id: int) -> None:
        basket, guest = self._baskets[place], self._guests[guest_id]
        spot = basket.spot
        assert spot is not None, "an empty basket is offered no guest"
        crop, poisonous = crop_of(spot), spot == self._setup.wood.poisonous
        wanted = guest.wants.of(crop)
        if guest.gone or not wanted:
            self.facts.append(Served(place, guest_id, spot, 0, "too_late", wanted, basket.count))
            return
        if crop == "mushrooms" and not guest.resistant:
            self._patches[spot] = replace(self._patches[spot], tasted=poisonous)
        given = min(basket.count, wanted)
        kept = basket.count - given
        self._baskets[place] = Basket(spot, kept) if kept else Basket()
        if poisonous and not guest.resistant:
            self.facts.append(Served(place, guest_id, spot, given, "poisoned", wanted, kept))
            self._leave(replace(guest, satisfaction=0), "poisoned")
        else:
            self.facts.append(Served(place, guest_id, spot, given, "eaten", wanted - given, kept))
            self._eat(guest, crop, given)

    def see_off(self) -> None:
        for guest in self._guests:
            if guest.status == "waiting" and guest.last_round == self._number:
                self._leave(guest, "hungry")

    def welcome(self) -> None:
        for guest in self._guests:
            if guest.arrives == self._number + 1:
                self._guests[guest.id] = replace(guest, status="waiting")
                self.facts.append(GuestCame(guest.id))

    def _eat(self, guest: Diner, crop: Crop, amount: int) -> None:
        wants = guest.wants.plus(crop, -amount)
        if wants.total:
            face = 2 if 2 * wants.total <= guest.order.total else 1
            self._guests[guest.id] = replace(guest, wants=wants, satisfaction=face)
            return
        self._leave(replace(guest, wants=wants, satisfaction=3), "content")
        if guest.companion is not None and not (other := self._guests[guest.companion]).gone:
            self._guests[other.id] = replace(other, last_round=other.last_round + 1)
            self.facts.append(Heartened(other.id, guest.id))

    def _leave(self, guest: Diner, mood: Literal["content", "hungry", "poisoned"]) -> None:
        self._guests[guest.id] = replace(guest, status=mood)
        self.facts.append(GuestLeft(guest.id, mood))


def _limit(found: int, room: int, share: int) -> Limit:
    if found < room:
        return "ran_out"
    if room < share:
        return "basket"
    return "handful" if share == HANDFUL else "crowd"
