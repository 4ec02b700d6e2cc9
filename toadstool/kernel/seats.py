"""Who sits at a table. The log knows seats, never people."""

import msgspec

from toadstool.kernel.refusal import Forbidden, Refusal

MAX_SEATED = 8  # the most seats under plain rules, which do not say how many play
MAX_PLAYERS = 16  # the most that `Players` allows
ABSENT_AFTER = 60_000  # milliseconds


def no_seat() -> Forbidden:
    return Forbidden("no_seat", "You have no seat in this room. Ask a player for the invite link.")


def host_is_there() -> Refusal:
    return Refusal("host_is_there", "You can take over only when the host has been away for a whole minute.")


class Players(msgspec.Struct, frozen=True):
    """How many play. They gather in a waiting room until the host begins, and nobody joins after that.

    With `drop_in` there is no waiting room: the game starts with its first player, and others come and go.
    """

    least: int = 1  # the host cannot begin with fewer
    most: int = MAX_SEATED  # up to 16
    usual: int | None = None  # the number that forms suggest
    drop_in: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.least <= self.most <= MAX_PLAYERS:
            raise ValueError(f"A game is for 1 to {MAX_PLAYERS} players, not {self.least} to {self.most}.")
        if self.usual is not None and not self.least <= self.usual <= self.most:
            raise ValueError(f"`usual` must be from {self.least} to {self.most}.")
        if self.drop_in and self.least > 1:
            raise ValueError("A drop-in game starts with its first player, so `least` must be 1.")


class Seats(msgspec.Struct, frozen=True):
    """Who is seated. A seat's number is never given to a second person, so the numbers may have gaps."""

    occupied: tuple[int, ...] = (0,)  # the host's seat, and then the others in order of arrival
    issued: int = 1  # how many numbers have been given out

    @property
    def host(self) -> int | None:
        """The player who has been here longest, unless another has taken over."""
        return self.occupied[0] if self.occupied else None

    def require_seated(self, seat: int) -> None:
        if seat not in self.occupied:
            raise no_seat()

    def require_host(self, seat: int, to_do: str) -> None:
        """Refuses any other seat, with "Only the host can" and then `to_do`."""
        if seat != self.host:
            raise Refusal("host_only", f"Only the host can {to_do}.")

    def join(self, seat: int, most: int = MAX_SEATED) -> "Seats":
        """Seat a newcomer in the next unused number, or a returning player in their old one."""
        if seat in self.occupied or seat > self.issued:
            raise Refusal("bad_seat", f"Seat {seat} cannot be taken.")
        if len(self.occupied) >= most:
            raise Refusal("room_full", f"This room is full: it seats {most}. You can still watch.")
        return Seats((*self.occupied, seat), max(self.issued, seat + 1))

    def hosted_by(self, seat: int) -> "Seats":
        """Makes this seat the host. The old host goes to the back of the order, so that they do not become
        host again while they are away."""
        if seat == self.host:
            raise Refusal("already_host", "You are the host already.")
        old, *others = self.occupied
        return Seats((seat, *(other for other in others if other != seat), old), self.issued)

    def vacate(self, seat: int) -> "Seats":
        if seat not in self.occupied:
            raise Refusal("bad_seat", f"Nobody is in seat {seat}.")
        return Seats(tuple(other for other in self.occupied if other != seat), self.issued)
