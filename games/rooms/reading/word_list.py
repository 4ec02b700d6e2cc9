"""Which names are kept off public lists.

The English list is pyobscenity's (MIT), a port of Obscenity's. It sees through l33t and look-alike letters.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

import pyobscenity  # type: ignore[import-untyped]
import regex

from toadstool_games.rooms.models import ListedWord

STAND_IN = "Name hidden"

_LETTERS = regex.compile(r"\p{L}+")
_WORD = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\p{N}+")  # BigBadWOLF7 is four
_SPELT_OUT = regex.compile(r"(?<=(?<!\p{L})\p{L})[^\p{L}\p{N}]+(?=\p{L}(?!\p{L}))")  # the gaps of w.o.l.f
_DRAWN_OUT = regex.compile(r"(?i)(\p{L})\1{2,}")
_LEET = str.maketrans("013457@$", "oieastas")
_ORDINARY = frozenset(
    regex.sub(r"#.*", "", (files(__package__) / "ordinary_names.txt").read_text("utf-8")).split()
)


class WordList:
    """The shipped list, with the operator's changes. A word that they hide is hidden whatever else says."""

    def __init__(self, changes: Iterable[tuple[str, str]] = ()) -> None:
        self._hidden: list[str] = []
        self._hidden_anywhere: list[str] = []
        self._allowed = set(_ORDINARY)
        for word, rule in changes:
            plain = _without_accents(word)
            if rule == ListedWord.Rule.ALLOW:
                self._allowed.update(_LETTERS.findall(plain.casefold()))
            elif rule == ListedWord.Rule.HIDE:
                self._hidden.append(_spaced(plain.casefold()))
            else:
                self._hidden_anywhere.append(_spaced(plain.casefold()).replace(" ", ""))

    def hides(self, name: str) -> bool:
        plain = _without_accents(name)
        rest = _LETTERS.sub(lambda word: "" if word[0].casefold() in self._allowed else word[0], plain)
        return self._operator_hides(plain) or _is_obscene(rest)

    def shown(self, name: str) -> str:
        return STAND_IN if self.hides(name) else name

    def _operator_hides(self, name: str) -> bool:
        if not self._hidden and not self._hidden_anywhere:
            return False
        readings = [
            form for each in _readings(name) for form in (each, each.casefold(), each.translate(_LEET))
        ]
        spaced = "|".join(map(_spaced, readings))
        joined = spaced.replace(" ", "")
        return any(word in spaced for word in self._hidden) or any(
            letters in joined for letters in self._hidden_anywhere
        )


def load() -> WordList:
    return WordList(ListedWord.objects.values_list("word", "rule"))


@lru_cache(8192)
def _is_obscene(name: str) -> bool:
    return any(map(pyobscenity.check, _readings(name)))


def _readings(name: str) -> set[str]:
    closed_up = _SPELT_OUT.sub("", name)
    return {name, closed_up, _DRAWN_OUT.sub(r"\1", closed_up)}


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text))} ".casefold()


def _without_accents(text: str) -> str:
    return regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFKD", text))
