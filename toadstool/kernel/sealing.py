"""Secrets in a public log: part of each event is encrypted, under a key that the game's end reveals."""

import base64
from collections.abc import Sequence

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec.structs import replace

from toadstool.kernel import log
from toadstool.kernel.log import Draw, Event
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.rules import Action, AnyRules, Fact, GameRules, Secrets
from toadstool.kernel.shapes import JsonObject, parse_json, read

TAG_BYTES = 16


class _Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    action: JsonObject  # the sealed fields; in event 0, the sealed keys of the setup
    draws: list[Draw]
    facts: list[JsonObject]


class Seal(msgspec.Struct, frozen=True):
    """One room's key.

    The cipher is AES-SIV, which needs no nonce. The kernel has no randomness to make one from, and an event's
    number would not do: a log that is restored from a backup uses its last numbers again.
    """

    secrets: Secrets
    key: bytes
    begins: bool = False  # `begin` is the kernel's action, which deals

    @classmethod
    def of(cls, secrets: Secrets, secret: bytes, *, begins: bool = False) -> "Seal":
        key = HKDF(SHA256(), 64, salt=None, info=log.SEALED_LOG_FORMAT.encode()).derive(secret)
        return cls(secrets, key, begins)

    def __repr__(self) -> str:
        return "Seal(...)"

    def close(self, event: Event, action: Action, facts: Sequence[Fact]) -> Event:
        """`event`, which holds `action` and `facts` in the open, with its secrets moved into `sealed`."""
        if event.seq == 0:
            setup, hidden = _divide(event.action["setup"], self.secrets.setup)
            shown = {**event.action, "setup": setup}
        else:
            shown, hidden = _divide(event.action, action.sealed)
        written = list(zip(facts, event.facts, strict=True))
        contents = log.canonical(_Contents(hidden, event.draws, [raw for f, raw in written if f.sealed]))
        size = size_of(self.secrets, event, begins=self.begins)
        if len(contents) > size:
            raise Invalid("too_much_to_seal", f"This game can keep at most {size:,} bytes secret at a time.")
        public = replace(event, action=shown, draws=[], facts=[raw for f, raw in written if not f.sealed])
        encrypted = AESSIV(self.key).encrypt(contents.ljust(size), _bound_to(public))
        return replace(public, sealed=base64.b64encode(encrypted).decode())

    def open(self, event: Event) -> Event:
        """The event with its whole action and its draws. Its sealed facts follow the others."""
        try:
            plain = AESSIV(self.key).decrypt(ciphertext(event), _bound_to(event))
        except InvalidTag:
            raise Refusal("bad_seal", "The room's secret does not open this event's sealed part.") from None
        contents = read(parse_json(plain), _Contents, "sealed part")
        hidden = {"setup": event.action["setup"] | contents.action} if event.seq == 0 else contents.action
        return replace(
            event,
            action=event.action | hidden,
            draws=contents.draws,
            facts=[*event.facts, *contents.facts],
            sealed=msgspec.UNSET,
        )


def secrets_of(rules: AnyRules) -> Secrets | None:
    secrets = getattr(rules, "secrets", None)
    return secrets if isinstance(secrets, Secrets) else None


def format_of(rules: AnyRules) -> str:
    if isinstance(rules, GameRules):
        return log.SEALED_MATCH_LOG_FORMAT if secrets_of(rules) else log.MATCH_LOG_FORMAT
    return log.SEALED_LOG_FORMAT if secrets_of(rules) else log.LOG_FORMAT


def public_setup(rules: AnyRules, setup: JsonObject) -> JsonObject:
    secrets = secrets_of(rules)
    return _divide(setup, secrets.setup if secrets else ())[0]


def size_of(secrets: Secrets, event: Event, *, begins: bool = False) -> int:
    """Fixed by the rules, so that it says nothing of the contents."""
    opens = event.seq == 0 or (begins and event.action.get("type") == "begin")
    return secrets.opening_bytes if opens else secrets.event_bytes


def ciphertext(event: Event) -> bytes:
    try:
        return base64.b64decode(event.sealed or "", validate=True)
    except ValueError:
        raise Refusal("bad_seal", "The sealed part is not Base64.") from None


def _bound_to(event: Event) -> list[bytes]:
    """A sealed part opens only in its own event, and equal secrets never look alike."""
    return [log.canonical_event(replace(event, sealed=msgspec.UNSET))]


def _divide(fields: JsonObject, sealed: Sequence[str]) -> tuple[JsonObject, JsonObject]:
    shown = {name: value for name, value in fields.items() if name not in sealed}
    return shown, {name: value for name, value in fields.items() if name in sealed}
