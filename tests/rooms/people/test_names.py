import unicodedata

import pytest

from toadstool import names
from toadstool.kernel.refusal import Invalid

ZALGO = "Z" + "".join(map(chr, range(0x310, 0x330))) + "o"
REAL = [
    "Nguyễn Thị Ánh",
    "O'Brien-Żółć",
    "علی\u200cرضا",  # noqa: RUF001
    "مُحَمَّد",
    "שָׂרָה",
    "น้ำผึ้ง",
    "श्रीकृष्ण",
    "र्\u200dय",
    "လျှို့",
    "བསྒྲུབས",
    "葛\U000e0100城",
    "김민준",
    "👩🏽\u200d🚀",
    "🏳\ufe0f\u200d🌈",
    "🇳🇿",
    "1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "W" * 40,
]
INVISIBLE = [
    "\u200b",
    "\u3164",
    "\u2800",
    "\u115f\u1160",
    "\uffa0",
    "\u200d\ufe0f",
    "\u0301",
    "\u202e \u00ad",
]
UNRULY = [
    ("\u202eAnn", "Ann"),
    ("Ann\u2069\u2067", "Ann"),
    (ZALGO, "Z\u0321\u0322o"),
    ("ก" + "\u0e49" * 30, "ก\u0e49"),
    ("\ufdfd" * 40, "\ufdfd" * 5),
]


@pytest.mark.parametrize("name", REAL)
def test_real_names_are_kept_whole(name):
    names.require_sound(name)
    assert names.tidy(name) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize("name", INVISIBLE)
def test_what_shows_as_nothing_is_no_name(name):
    with pytest.raises(Invalid, match="show as nothing"):
        names.require_visible(name)


@pytest.mark.parametrize(("name", "shown"), UNRULY)
def test_an_unruly_name_is_tidied_or_else_refused(name, shown):
    assert names.tidy(name) == shown
    with pytest.raises(Invalid):
        names.require_sound(name)


def test_gaps_and_stray_marks_go():
    assert names.tidy("\u0301A\u200bnn\u2028\u3164 \u200fLee") == "Ann Lee"
