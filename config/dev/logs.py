"""Turns a log from a real server into a script."""

from collections.abc import Sequence

import msgspec

from toadstool.kernel import chance, log, sealing
from toadstool.kernel.chain import Chain, numbered, split_lines
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.kernel.rules import GameRules
from toadstool.kernel.table import MAX_EVENTS, read_opening, rules_of
from toadstool.testing.room import SECRET
from toadstool.variants import ResolvedVariant
from toadstool_config.dev.script import Input, Script

_CHUNK_BYTES = 2**16


def script_of(file: bytes, variants: Sequence[ResolvedVariant]) -> Script:
    events = _events_in(file)
    opening, game = read_opening(events[0]), variants[0].game.name
    owners = {rules.version: variant for variant in variants for rules in variant.versions}
    if (other := opening.rules.partition("/")[0][:40]) != game:
        raise Invalid(
            "other_game", f"This is a log of {other}, not {game}. Open it in `toadstool dev {other}`."
        )
    rules = rules_of(opening, {rules.version: rules for variant in variants for rules in variant.versions})
    secret = _secret_in(events, opening.commitment)
    if secrets := sealing.secrets_of(rules):
        if secret is None:
            why = "This game keeps secrets and has not ended, so its log is still sealed."
            raise Invalid(
                "sealed", f"{why} Download it again once the game is over, or its host has closed it."
            )
        seal = sealing.Seal.of(secrets, secret, begins=isinstance(rules, GameRules))
        events = [seal.open(event) for event in events]

    times = [log.to_milliseconds(event.at) for event in events]
    inputs, over = [], False
    for seq, event in enumerate(events):
        if _is_reveal(event):
            continue  # the kernel makes it again
        over = over or _is_close(event) or any(map(_is_reveal, events[seq + 1 : seq + 2]))
        recorded = {"facts": event.facts, "number of draws": len(event.draws)}
        if opening.format != log.LOG_FORMAT:  # in which a game may end with no `close`
            recorded["game over"] = over
        inputs.append(
            Input(
                {"type": event.action.get("type")} if seq == 0 or _is_close(event) else event.action,
                event.seat,
                wait=times[seq] - times[max(seq - 1, 0)],
                draws=None if secret or not event.draws else event.draws,
                recorded=msgspec.json.encode(recorded),
                logged=True,
            )
        )
    title, setup = f"Log of {events[0].room[:40]}", read_opening(events[0]).setup
    return Script(title, owners[rules.version].name, rules.version, setup, secret or SECRET, times[0], inputs)


def _events_in(file: bytes) -> list[Event]:
    if file.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise Invalid("not_a_log", "This is an archive. Unpack it, and open one room's log from it.")
    chain, events = Chain(), []
    chunks = (file[start : start + _CHUNK_BYTES] for start in range(0, len(file), _CHUNK_BYTES))
    for number, line in numbered(split_lines(chunks)):
        try:
            events.append(chain.follow(line))
        except Refusal as refusal:
            raise Invalid(
                "not_a_log", f"This log cannot be read at line {number}. {refusal.detail}"
            ) from None
        if len(events) > 2 * MAX_EVENTS:
            raise Invalid("too_large", f"This log is far over a room's limit of {MAX_EVENTS:,} events.")
    if not events:
        raise Invalid("not_a_log", "This file is empty.")
    return events


def _secret_in(events: list[Event], commitment: str) -> bytes | None:
    if (close := next(filter(_is_close, events), None)) is None:
        return None
    try:
        secret = bytes.fromhex(str(close.action.get("secret")))
    except ValueError:
        secret = b""
    if chance.commitment(secret) != commitment:
        raise Invalid("not_a_log", "The secret that this log reveals does not match its first event.")
    return secret


def _is_close(event: Event) -> bool:
    return event.action.get("type") == "close"


def _is_reveal(event: Event) -> bool:
    return _is_close(event) and event.id is None
