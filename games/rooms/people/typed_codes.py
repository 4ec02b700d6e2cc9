"""Reads a code that somebody has copied by hand, on whatever keyboard they have."""

import unicodedata

# Cyrillic and then Greek capitals that cannot be told from Latin ones on a screen.
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТУХЈΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXJABEZHIKMNOPTYX")  # noqa: RUF001


def plain(typed: str) -> str:
    """Capitals and ASCII digits, with no spaces or punctuation. Other letters stay, to be named."""
    kept = (each for each in unicodedata.normalize("NFKC", typed) if _is_letter_or_digit(each))
    return "".join(str(unicodedata.digit(each, each)) for each in kept).upper().translate(_LOOK_ALIKES)


def _is_letter_or_digit(character: str) -> bool:
    # The dash keys of Japanese and Arabic keyboards give modifier letters.
    return character.isalnum() and unicodedata.category(character) != "Lm"
