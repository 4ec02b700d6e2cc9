"""Race, a game with no secrets: roll a die before the clock runs out, and the first past the post wins."""

from msgspec.structs import replace

from toadstool.rules import Action, Fact, GameRules, Players, View, ranked


class Track(View, frozen=True):
    seconds: int
    goal: int
    places: dict[int, int]
    since: int


class Roll(Action, frozen=True, tag="roll"):
    pass


class Rolled(Fact, frozen=True, tag="rolled"):
    pips: int


class Race(GameRules[Track]):
    version = "race/1"
    actions = Roll
    players = Players(2, 4)

    def start(self, setup, context):
        places = dict.fromkeys(context.seats.occupied, 0)
        return Track(setup.get("seconds", 30), setup.get("goal", 10), places, context.at)

    def step(self, track, action, context):
        pips = context.dice.roll()
        places = track.places | {context.seat: track.places[context.seat] + pips}
        return replace(track, places=places), [Rolled(pips)]

    def deadline(self, track):
        return track.since + 1000 * track.seconds

    def time_up(self, track, context):
        return replace(track, since=context.at), []

    def view(self, track, seats, viewer):
        return track

    def legal_moves(self, view, seat):
        return [Roll()]

    def results(self, track, seats):
        return ranked(track.places) if max(track.places.values()) >= track.goal else None


RACE = Race()
