"""Packs into and out of their file format."""

import msgspec

from toadstool.inputs import did_you_mean, place, quoted
from toadstool.rules import Invalid, clean_text
from toadstool_games.spilled.content import lesson_rows
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.engine.art import AREA_ART, CRITTER_ART
from toadstool_games.spilled.engine.cards import AreaCard, CritterCard, kind_of
from toadstool_games.spilled.files.pack_file import Pack as PackFile
from toadstool_games.spilled.models import Area, Card, CardTrait, Critter, Pack


def export(pack: PackCards) -> PackFile:
    """Its cards, in version 1, which every release can read."""
    cards = pack.cards
    return PackFile(name=pack.name, description=pack.description, critters=cards.critters, areas=cards.areas)


def export_with_lessons(pack: PackCards) -> PackFile:
    return msgspec.structs.replace(export(pack), format="toadstool-pack/2", lessons=lesson_rows.export(pack))


def install(file: PackFile, *, replace: bool = False, publish: bool = False) -> Pack:
    """Create a pack, or make the cards of the one of that name match. Call it inside a transaction."""
    name = clean_text(file.name, "The pack's name")
    pack = Pack.objects.filter(key=kind_of(name)).first()
    if pack and not replace:
        raise Invalid("name_taken", f"There is already a pack named {pack}. Choose to replace it.")
    _refuse_taken_names(file, pack)
    _refuse_unknown_art(file)

    pack = pack or Pack()
    pack.name, pack.description = name, file.description
    pack.published |= publish
    pack.save()
    Critter.objects.filter(pack=pack).exclude(key__in=[card.kind for card in file.critters]).delete()
    Area.objects.filter(pack=pack).exclude(key__in=[card.kind for card in file.areas]).delete()
    printed = Catalog.load(drafts=True).cards
    had = {card.kind: card.traits for card in printed.critters}
    had |= {card.kind: card.traits for card in printed.areas}

    rows: dict[str, Card] = {row.key: row for row in Critter.objects.filter(pack=pack)}
    rows |= {row.key: row for row in Area.objects.filter(pack=pack)}
    traits = []
    cards: list[CritterCard | AreaCard] = [*file.critters, *file.areas]
    for card in cards:
        row = _save_card(card, rows.get(card.kind), pack)
        # Unchanged traits keep their rows, so that the card's history and its open forms are left alone.
        if card.traits != had.get(card.kind, ()):
            CardTrait.objects.filter(card=row).delete()
            traits += [CardTrait(card=row, **msgspec.structs.asdict(trait)) for trait in card.traits]
    CardTrait.objects.bulk_create(traits)
    return pack


def _save_card(card: CritterCard | AreaCard, row: Card | None, pack: Pack) -> Card:
    row = row or (Critter(pack=pack) if isinstance(card, CritterCard) else Area(pack=pack))
    for field, value in msgspec.structs.asdict(card).items():
        if field != "traits":
            setattr(row, field, value)
    row.art = _art_name(card.art)
    row.save()
    return row


def _art_name(spelling: str) -> str:
    return kind_of(spelling).replace(" ", "-")


def _refuse_unknown_art(file: PackFile) -> None:
    for field, cards, pictures in (("critters", file.critters, CRITTER_ART), ("areas", file.areas, AREA_ART)):
        for index, card in enumerate(cards):
            if (art := _art_name(card.art)) not in pictures:
                problem = f"there is no picture called {quoted(card.art)}. {did_you_mean(art, pictures)}"
                raise Invalid("unknown_art", f"{place(field, index, 'art')}: {problem}")


def _refuse_taken_names(file: PackFile, pack: Pack | None) -> None:
    others = Card.objects.exclude(pack=pack) if pack else Card.objects.all()
    owners = dict(others.values_list("key", "pack__name"))
    for field, cards in (("critters", file.critters), ("areas", file.areas)):
        for index, card in enumerate(cards):
            if card.kind in owners:
                problem = f"the pack {owners[card.kind]} already has a card named {card.name}"
                raise Invalid("name_taken", f"{place(field, index, 'name')}: {problem}.")
