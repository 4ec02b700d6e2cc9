"""A receipt is a server's signed statement that a room's log holds a hash, and so every event before it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec.structs import replace

from toadstool.kernel import log
from toadstool.kernel.chain import Chain, numbered
from toadstool.kernel.log import Hash
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool.kernel.shapes import Natural

Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]
Signature = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{128}$", max_length=128)]
Outcome = Literal["good", "bad_signature", "other_room", "rewritten", "cut_short", "unreadable_log"]


class Receipt(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`signature` is Ed25519, by the raw public `key`, over the RFC 8785 form of the other four fields."""

    room: Annotated[str, msgspec.Meta(pattern=r"^[\w-]+$(?!\n)", max_length=64)]
    seq: Natural
    head: Hash
    key: Key
    signature: Signature


class Finding(msgspec.Struct, frozen=True):
    """What a receipt shows. Anybody can make a key, so it counts only once you know whose that is."""

    receipt: Receipt
    outcome: Outcome
    detail: str


def public_key(private: Ed25519PrivateKey) -> str:
    return private.public_key().public_bytes_raw().hex()


def sign(private: Ed25519PrivateKey, room: str, seq: int, head: str) -> Receipt:
    receipt = Receipt(room, seq, head, public_key(private), "")
    return replace(receipt, signature=private.sign(_message(receipt)).hex())


def check(receipt: Receipt) -> Finding:
    """Checks the receipt's signature, without looking at any log."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(receipt.key))
        key.verify(bytes.fromhex(receipt.signature), _message(receipt))
    except InvalidSignature:
        return Finding(
            receipt, "bad_signature", "Its signature does not match, so it was altered or made up."
        )
    return Finding(receipt, "good", f"It vouches for room {receipt.room} up to event {receipt.seq}.")


class Comparison:
    """Whether a log holds a receipt's head. That asks nothing of the rules, since a receipt for an unsound
    log is the best evidence of all. An audit may read `lines` first, so that a stream is read only once."""

    def __init__(self, receipt: Receipt, lines: Iterable[bytes]) -> None:
        self._receipt = receipt
        self._chain = Chain()
        self._last = -1
        self._settled: tuple[Outcome, str] | None = None
        self._cannot_check = False
        self.lines = self._watched(lines)

    def finding(self) -> Finding | None:
        """None if the log cannot be followed only because it has a format or field that is not known here."""
        if (alone := check(self._receipt)).outcome != "good":
            return alone
        with suppress(Refusal):  # the file holds no log
            while self._settled is None and next(self.lines, None) is not None:
                pass
        if self._cannot_check:
            return None
        return Finding(self._receipt, *(self._settled or self._at_the_end()))

    def _watched(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for line in lines:
            for _, content in numbered([line]):
                self._settled = self._settled or self._follow(content)
            yield line

    def _follow(self, line: bytes) -> tuple[Outcome, str] | None:
        receipt = self._receipt
        if self._last == receipt.seq:
            return "good", f"It vouches for this log up to event {receipt.seq}, but not for what follows."
        try:
            event = self._chain.follow(line)
        except Refusal as refusal:
            self._cannot_check = isinstance(refusal, Unknown)
            return self._unreadable()
        self._last = event.seq
        if event.room != receipt.room:
            return "other_room", f"It is for room {receipt.room}, and this log is of another."
        if event.seq == receipt.seq and event.hash != receipt.head:
            return (
                "rewritten",
                f"This log gives event {event.seq} another hash: it, or an earlier one, was rewritten.",
            )
        return None

    def _at_the_end(self) -> tuple[Outcome, str]:
        if self._last == self._receipt.seq:
            return "good", "It vouches for every event of this log."
        if self._last < 0:
            return self._unreadable()
        return "cut_short", (
            f"It is for event {self._receipt.seq}, and this log stops at event {self._last}. "
            "The log was cut short, or was saved before the receipt."
        )

    def _unreadable(self) -> tuple[Outcome, str]:
        return (
            "unreadable_log",
            f"It is for event {self._receipt.seq}, and the log cannot be followed that far.",
        )


def _message(receipt: Receipt) -> bytes:
    return log.canonical(replace(receipt, signature=msgspec.UNSET))
