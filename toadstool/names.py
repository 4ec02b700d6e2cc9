"""Names that can be seen, keep to their own box, and leave the text around them alone.

Unicode grows, and these answers with it, so rules must not depend on them: see `TypedText.screen`.
"""

import unicodedata
from functools import lru_cache
from itertools import accumulate

import regex

from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import MAX_NAME_LENGTH

MAX_MARKS = 5  # on one letter, which Burmese needs
MAX_ACCENTS = 2  # of the marks that belong to no script, and so stack without end
WIDE_GLYPH = 8  # how many letters one counts as

_GAP = regex.compile(r"[\s\N{BRAILLE PATTERN BLANK}]+")
# What draws nothing, unless it shapes its neighbours: joiners, variation selectors and the tags of a flag.
_UNSEEN = regex.compile(
    r"""(?V1x) (?: \N{WAVING BLACK FLAG} [\U000E0020-\U000E007E]+ \N{CANCEL TAG}
             | (?<= [^\s\p{DI}] \p{Variation_Selector}? ) \p{Join_Control}
             | (?<= [^\s\p{DI}] ) [\p{Variation_Selector}\N{MONGOLIAN VOWEL SEPARATOR}]
             ) (*SKIP)(*FAIL)
           | [\p{DI}\p{Cc}[\p{Cf}--\p{Prepended_Concatenation_Mark}]]"""
)
_MARKS = regex.compile(r"[\p{M}\p{Join_Control}]+")
_LOOSE_MARKS = regex.compile(r"(?<!\S)[\p{M}\p{Join_Control}]+")  # they would settle on the text before
_ACCENT = regex.compile(r"(?V1)[\p{Script=Inherited}--\p{Script_Extensions=Arabic}--\p{DI}]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]")
_TURNS_TEXT = regex.compile(r"(?V1)[\p{Bidi_Control}--\p{Bidi_Class=L}--\p{Bidi_Class=R}--\p{Bidi_Class=AL}]")
# Unicode has no property for glyphs that are as wide as a word.
_WIDE = regex.compile(r"[\p{Cuneiform}\uFDFD\u2E3A\u2E3B\uA9C4\uA9C5]")


@lru_cache(4096)
def tidy(name: str) -> str:
    """The name as it is safe to show. It is empty if nothing of it could be seen."""
    letters = regex.findall(r"\X", _MARKS.sub(_fewer_marks, _printed(name)))
    widths = accumulate(map(_width, letters))
    kept = "".join(letter for letter, width in zip(letters, widths, strict=True) if width <= MAX_NAME_LENGTH)
    return kept.rstrip() if _VISIBLE.search(kept) else ""


def require_visible(name: str) -> None:
    if name and not tidy(name):
        raise Invalid("bad_name", "That name would show as nothing. Use a letter, a digit or an emoji.")


def require_sound(name: str) -> None:
    """For a name that is kept just as it was typed, as in a log."""
    require_visible(name)
    if _TURNS_TEXT.search(name):
        raise Invalid("bad_name", "A name cannot hold hidden characters that change the direction of text.")
    if tidy(name) != _printed(name):
        raise Invalid("bad_name", "That name would not fit its place. Use fewer accents or wide symbols.")


def _printed(name: str) -> str:
    seen = unicodedata.normalize("NFC", _UNSEEN.sub("", _GAP.sub(" ", name)))
    return " ".join(_LOOSE_MARKS.sub("", seen).split())


def _fewer_marks(run: regex.Match[str]) -> str:
    marks = list(dict.fromkeys(run[0]))
    surplus = [mark for mark in marks if _ACCENT.match(mark)][MAX_ACCENTS:]
    return "".join([mark for mark in marks if mark not in surplus][:MAX_MARKS])


def _width(letter: str) -> int:
    return WIDE_GLYPH if _WIDE.match(letter) else 1
