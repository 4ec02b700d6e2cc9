"""Whose turn it is."""

import msgspec

from toadstool.kernel.refusal import Refusal
from toadstool.kernel.seats import Seats


class Turns(msgspec.Struct, frozen=True):
    """A turn order to keep in a state. Start with `Turns(context.seats.occupied)`, or with a shuffle."""

    order: tuple[int, ...]  # the seats, starting with the one whose turn it is

    @property
    def seat(self) -> int | None:
        """Whose turn it is. None once everybody has left."""
        return self.order[0] if self.order else None

    def require(self, seat: int) -> None:
        """Refuses with `not_your_turn`, unless it is this seat's turn."""
        if seat != self.seat:
            raise Refusal("not_your_turn", "It is someone else's turn.")

    def next(self) -> "Turns":
        """The same order, with the turn passed on. Like the others here, it returns a new Turns."""
        return Turns((*self.order[1:], *self.order[:1]))

    def to(self, seat: int) -> "Turns":
        """The same order, with the turn at `seat`, as for the winner of a trick."""
        place = self.order.index(seat)
        return Turns((*self.order[place:], *self.order[:place]))

    def reversed(self) -> "Turns":
        """The same seat's turn, with play going the other way round."""
        return Turns((*self.order[:1], *self.order[:0:-1]))

    def among(self, seats: Seats) -> "Turns":
        """For `reseat`. A leaver's turn passes to the next player, and a newcomer goes last."""
        stayed = [seat for seat in self.order if seat in seats.occupied]
        return Turns((*stayed, *(seat for seat in seats.occupied if seat not in stayed)))
