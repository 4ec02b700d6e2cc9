"""Finds the round that cost a finished feast a star, by playing the feast again from each of its rounds.

A round is named only together with a line of play that begins differently there and earns more stars. The
search starts from the last round, so the same search has already failed from the position that the named
round led to. It knows the wood, as the players do by now.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct

from toadstool_festival.feast import knowledge
from toadstool_festival.feast.board import BASKET, HANDFUL, MAY_GO_HUNGRY, Board, Diner, opening_board
from toadstool_festival.feast.facts import Foraged, Served
from toadstool_festival.feast.planner import Situation, plan
from toadstool_festival.feast.rounds import Report, play_round
from toadstool_festival.feast.setup import REST, Choice, FeastSetup
from toadstool_festival.feast.wood import SPOTS_OF, crop_of

MOST_STARS = 3
# A solo feast is searched in full, up to this many positions. A team has too many combinations for that.
MAX_POSITIONS = 50_000

Choices = tuple[Choice, ...]  # one round's, by place
Line = tuple[Choices, ...]


class Slip(Struct, frozen=True):
    """`line` takes the place of `round` and of all that followed it, and earns `stars`."""

    round: int
    stars: int
    line: tuple[Report, ...]


def find_slip(setup: FeastSetup, history: Sequence[Report]) -> Slip | None:
    """None for a feast that was perfect or unfinished, or if no one round is found to be at fault."""
    played = tuple(choices_in(report, setup.places) for report in history)
    boards = [opening_board(setup)]
    for choices in played:
        boards.append(play_round(setup, boards[-1], choices)[0])
    end = boards.pop()
    if end.outcome is None or end.stars == MOST_STARS:
        return None

    search = _Search(setup, end.stars + 1)
    for index, board in reversed(list(enumerate(boards))):
        if line := search.better_than(board, played[index:]):
            finish, reports = follow(setup, board, line)
            return Slip(board.round, finish.stars, reports)
    return None


def choices_in(report: Report, places: int) -> Choices:
    choices = [REST] * places
    for fact in report.facts:
        if isinstance(fact, Foraged):
            choices[fact.place] = Choice("forage", fact.spot)
        elif isinstance(fact, Served):
            choices[fact.place] = Choice("serve", guest=fact.guest)
    return tuple(choices)


def follow(setup: FeastSetup, board: Board, line: Line) -> tuple[Board, tuple[Report, ...]]:
    """Plays as much of the line as the feast lasts. A choice that is no longer legal becomes a rest."""
    reports = []
    for choices in line:
        if board.outcome:
            break
        legal = [choice if choice in board.choices(place) else REST for place, choice in enumerate(choices)]
        board, report = play_round(setup, board, legal)
        reports.append(report)
    return board, tuple(reports)


class _Search:
    """Looks for a line that earns at least the `wanted` stars."""

    def __init__(self, setup: FeastSetup, wanted: int) -> None:
        self._setup, self._wanted = setup, wanted
        self._known = knowledge.told(chain(*setup.clues))
        self._searched: set[Board] = set()

    def better_than(self, board: Board, played: Line) -> Line | None:
        """Its first round differs from the one that was `played`. The simplest to explain comes first."""
        if self._is_hopeless(board):
            return None
        for first in _one_change(board, played[0]):
            if follow(self._setup, board, (first, *played[1:]))[0].stars >= self._wanted:
                return (first, *played[1:])
        line = self._planned(board)
        if line and line[0] != played[0]:
            return self._with_fewest_changes(board, line, played[0])
        return self._exhaustive(board) if self._setup.places == 1 else None

    def _planned(self, board: Board) -> Line | None:
        """The bots' play, if it is good enough."""
        line = []
        while not board.outcome and not self._is_hopeless(board):
            situation = Situation(
                round=board.round,
                stocks=self._setup.stocks,
                taken=tuple(patch.taken for patch in board.patches),
                known=self._known,
                guests=tuple(guest for guest in board.guests if not guest.gone),
                baskets=board.baskets,
                settled=(None,) * self._setup.places,
            )
            line.append(tuple(job.choice for job in plan(situation)))
            board = follow(self._setup, board, (line[-1],))[0]
        return tuple(line) if board.stars >= self._wanted else None

    def _with_fewest_changes(self, board: Board, line: Line, played: Choices) -> Line:
        """Gives each player back their own choice where it did no harm, so that nobody is blamed unfairly."""
        for place, own in enumerate(played):
            first = _with(line[0], place, own)
            if first not in (line[0], played):
                rest = self._planned(play_round(self._setup, board, first)[0])
                line = line if rest is None else (first, *rest)
        return line

    def _exhaustive(self, board: Board) -> Line | None:
        if board.outcome:
            return () if board.stars >= self._wanted else None
        if board in self._searched or len(self._searched) >= MAX_POSITIONS or self._is_hopeless(board):
            return None
        self._searched.add(board)
        for choice in sorted(board.choices(0), key=lambda choice: choice.kind != "serve"):
            rest = self._exhaustive(play_round(self._setup, board, [choice])[0])
            if rest is not None:
                return ((choice,), *rest)
        return None

    def _is_hopeless(self, board: Board) -> bool:
        """True only if no play can earn the stars. It prunes the search, and may miss a hopeless board."""
        if self._wanted > 1 and any(guest.status == "poisoned" for guest in board.guests):
            return True
        spare = (0 if self._wanted == MOST_STARS else MAY_GO_HUNGRY) - board.unfed
        guests = [guest for guest in board.guests if not guest.gone]
        if spare < 0:
            return True
        # If one guest may go hungry, it could be any of them.
        groups = [[each for each in guests if each is not left] for left in guests] if spare else [guests]
        return bool(groups) and not any(_has_time_for(board, group) for group in groups)


def _has_time_for(board: Board, guests: Sequence[Diner]) -> bool:
    """Whether the team has enough turns before each guest leaves, even if every handful is a full one."""

    def deadline(guest: Diner) -> int:
        may_be_heartened = any(other.companion == guest.id for other in guests)
        return guest.last_round + may_be_heartened

    short = dict.fromkeys(SPOTS_OF, 0)
    for basket in board.baskets:
        if basket.spot is not None:
            short[crop_of(basket.spot)] -= basket.count
    serves = 0
    for guest in sorted(guests, key=deadline):
        for crop in short:
            short[crop] += guest.wants.of(crop)
            serves += -(-guest.wants.of(crop) // BASKET)
        forages = sum(-(-max(0, amount) // HANDFUL) for amount in short.values())
        if serves + forages > (deadline(guest) - board.round + 1) * len(board.baskets):
            return False
    return True


def _one_change(board: Board, played: Choices) -> Iterator[Choices]:
    for place, own in enumerate(played):
        yield from (_with(played, place, other) for other in board.choices(place) if other != own)


def _with(choices: Choices, place: int, choice: Choice) -> Choices:
    return (*choices[:place], choice, *choices[place + 1 :])
