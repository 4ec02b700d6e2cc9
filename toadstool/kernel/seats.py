"""Who sits at a table. The log knows seats, never people."""

import msgspec

from toadstool.kernel.refusal import Forbidden, Refusal

MAX_SEATED = 8
ABSENT_AFTER = 60_000  # milliseconds


def no_seat() -> Forbidden:
    return Forbidden("no_seat", "You have no seat in this room. Ask a player for the invite link.")


def host_is_there() -> Refusal:
    return Refusal("host_is_there", "You can take over only when the host has been away for a whole minute.")


class Seats(msgspec.Struct, frozen=True):
    """A seat number is never given to a second person, so old events keep their author."""

    occupied: tuple[int, ...] = (0,)  # in order of arrival, until a host is replaced
    issued: int = 1

    @property
    def host(self) -> int | None:
        """The player who has been here longest, unless another has taken over."""
        return self.occupied[0] if self.occupied else None

    def require_seated(self, seat: int) -> None:
        if seat not in self.occupied:
            raise no_seat()

    def require_host(self, seat: int, deed: str) -> None:
        if seat != self.host:
            raise Refusal("host_only", f"Only the host can {deed}.")

    def join(self, seat: int) -> "Seats":
        """Seat a newcomer in the next unused number, or a returning player in their old one."""
        if seat in self.occupied or seat > self.issued:
            raise Refusal("bad_seat", f"Seat {seat} cannot be taken.")
        if len(self.occupied) >= MAX_SEATED:
            raise Refusal("room_full", f"This room is full: it seats {MAX_SEATED}. You can still watch.")
        return Seats((*self.occupied, seat), max(self.issued, seat + 1))

    def hosted_by(self, seat: int) -> "Seats":
        """The old host goes to the back, so that the part does not fall to them again while they are gone."""
        if seat == self.host:
            raise Refusal("already_host", "You are the host already.")
        old, *others = self.occupied
        return Seats((seat, *(other for other in others if other != seat), old), self.issued)

    def vacate(self, seat: int) -> "Seats":
        if seat not in self.occupied:
            raise Refusal("bad_seat", f"Nobody is in seat {seat}.")
        return Seats(tuple(other for other in self.occupied if other != seat), self.issued)
