"""What makes a deal fair. A stranger's log is held to the same promises as our own dealer."""

from collections.abc import Iterator
from itertools import chain

from toadstool.rules import Invalid, JsonObject, clean_text, read
from toadstool_festival.feast import knowledge
from toadstool_festival.feast.rounds import play_witness
from toadstool_festival.feast.setup import FeastSetup
from toadstool_festival.feast.wood import CLUES, WOODS


def read_setup(raw: JsonObject) -> FeastSetup:
    setup = read(raw, FeastSetup, "feast setup", "bad_setup")
    for problem in _problems(setup):
        raise Invalid("bad_setup", problem)
    return setup


def _problems(setup: FeastSetup) -> Iterator[str]:
    """Yields what is wrong with a deal. Read only the first, since each check assumes that those before it
    passed."""
    for name in (setup.title, *(spot.name for spot in setup.spots), *(guest.name for guest in setup.guests)):
        if clean_text(name) != name:
            yield "A name cannot start or end with a space."
    if not setup.stocks.rich > setup.stocks.fair > setup.stocks.thin:
        yield "The stocks must fall from rich through fair to thin."
    if setup.wood not in WOODS:
        yield "The wood needs a tree and a bush of each size, and the poison must be in a tree."
    companions = dict(enumerate(guest.companion for guest in setup.guests))
    for index, guest in enumerate(setup.guests):
        if not guest.order.total:
            yield f"{guest.name} orders nothing."
        if guest.companion is not None and (
            guest.companion == index or companions.get(guest.companion) != index
        ):
            yield f"The companion of {guest.name} must be another guest, whose companion they are."
    clues = list(chain(*setup.clues))
    if len(setup.clues) != setup.places:
        yield "Each place needs its own clues."
    if not all(clue in CLUES and clue.holds(setup.wood) for clue in clues):
        yield "Every clue must be true."
    if knowledge.told(clues).bit_count() > 1:
        yield "The clues together must settle the whole wood."
    if play_witness(setup)[0].stars < 3:
        yield "The witness must make every guest content."
