from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from toadstool.game import NOT_IN_FORMS, Game, Opening, Variant
from toadstool.rules import Action, Fact, GameRules, Invalid, Players, View, read, to_json, together


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    goal: Annotated[int, Meta(ge=1, le=20, title="Conkers to find", description="From 1 to 20.")] = 3
    tree: Literal["horse_chestnut", "buckeye"] = "horse_chestnut"
    polished: bool = False
    motto: Annotated[str, Meta(max_length=20)] = ""
    found: Annotated[int, NOT_IN_FORMS] = 0


class Heap(View, frozen=True):
    options: Options
    found: int


class Find(Action, frozen=True, tag="find"):
    pass


class Found(Fact, frozen=True, tag="found"):
    seat: int


class PileRules(GameRules[Heap]):
    version = "conkers/1"
    actions = Find
    players = Players(1, 4, usual=2, drop_in=True)

    def start(self, setup, context):
        options = read(setup, Options, "setup")
        return Heap(options, options.found)

    def step(self, heap, action, context):
        return replace(heap, found=heap.found + 1), [Found(context.seat)]

    def view(self, heap, seats, viewer):
        return heap

    def results(self, heap, seats):
        return together(seats.occupied, won=True) if heap.found >= heap.options.goal else None


class SprintRules(PileRules):
    version = "conkers/2"


class Pile(Variant):
    name = "pile"
    title = "Pile"
    description = "Find conkers together until the pile is high enough."
    versions = (PileRules(),)
    options = Options

    def open(self, options, *, staff):
        if options.get("goal") == 13:
            raise Invalid("bad_options", "Thirteen is unlucky.")
        return super().open(options, staff=staff)

    def summary(self, table):
        return {"found": table.state.found}

    def fork(self, table, options):
        return Opening(to_json(replace(table.state.options, found=table.state.found)))


class Sprint(Variant):
    name = "sprint"
    title = "Sprint"
    description = "The same, in a hurry."
    versions = (SprintRules(),)
    options = Options


class Conkers(Game):
    name = "conkers"
    title = "Conkers"
    variants = (Pile, Sprint)
    credit = "Conkers is a playground game."
    board = "conkers/board.js"
    front = "conkers/front.js"
    stylesheet = "conkers/conkers.css"
    pages = ("lore",)
    menu = {"lore": "Lore"}
