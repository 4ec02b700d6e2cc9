"""Reads the names out of a class list, as a teacher pastes it from a spreadsheet, a document or an e-mail.

Pupils are shown these names. So the other columns of a register, such as birthdays and marks, are left out.
"""

import csv
import re
from collections import Counter

from toadstool import names
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import clean_text
from toadstool_games.gatherings import wire

MAX_NAMES = 200
MAX_LINE_LENGTH = 20_000  # 200 names may come on one
TITLE_LINES = 5  # how many may stand above the headings

_SEPARATORS = "\t;,"
_LIST_MARKER = re.compile(r"^(\d+[.)]\s*(?=\D)|\d+\s+|[-*•]\s+)")
_NAME_HEADING = re.compile(
    r"(?i)((first|middle|last|full|given|family|legal|preferred|pupil|student|child(?=.*name))"
    r"(['\u2019]?s)?[ _]?|(sur|fore)?name(s|\(s\))?[ ,]*|initials?)+"
)


def read(text: str) -> list[str]:
    """One name to a line, or one line of names with commas."""
    lines = [line for line in text.replace("\N{BYTE ORDER MARK}", "").splitlines() if line.strip()]
    if any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise Invalid("bad_class_list", f"A line can hold at most {MAX_LINE_LENGTH:,} characters.")
    if len(lines) == 1:
        lines = re.split(r"[,;]", lines[0])
    found: list[str] = []
    for line in _name_columns(lines):
        if names.tidy(name := clean_label(_name_in(line), f"Name {len(found) + 1}")):
            found.append(name)
        if len(found) > MAX_NAMES:
            raise Invalid("bad_class_list", f"A class list can hold at most {MAX_NAMES} names.")
    if lines and not found:
        raise Invalid("bad_class_list", "There are no names in that. Put one name on each line.")
    counts = Counter(name.casefold() for name in found)
    if twice := next((name for name in found if counts[name.casefold()] > 1), None):
        raise Invalid("bad_class_list", f"{twice} is on the list twice. Add an initial to tell them apart.")
    return found


def clean_label(label: str, what: str = "A label") -> str:
    return clean_text(" ".join(label.split()), what, wire.MAX_LABEL_LENGTH)


def _name_columns(lines: list[str]) -> list[str]:
    """If a row of headings says which columns hold names: only those columns, and only the rows below it."""
    for index, line in enumerate(lines[: TITLE_LINES + 1]):
        separator = next((each for each in _SEPARATORS if each in line), "\t")
        is_name = [bool(_NAME_HEADING.fullmatch(cell.strip())) for cell in _cells(line, separator)]
        # Further down, a cell such as "Last" is more likely to be somebody's surname.
        if any(is_name) and (index == 0 or "name" in line.lower()):
            rows = (zip(_cells(row, separator), is_name, strict=False) for row in lines[index + 1 :])
            return ["\t".join(cell for cell, wanted in row if wanted) for row in rows]
    return lines


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _name_in(line: str) -> str:
    """Without its number in the list, any e-mail address, or a cell such as 8B or 04/03/2012."""
    line = _LIST_MARKER.sub("", line.replace('"', "").strip())
    cells = [
        [word for word in cell.split() if "@" not in word] for cell in re.split(f"[{_SEPARATORS}]", line)
    ]
    kept = [" ".join(words) for words in cells if any(not re.search(r"\d", word) for word in words)]
    return (", " if "," in line and "\t" not in line else " ").join(kept)
