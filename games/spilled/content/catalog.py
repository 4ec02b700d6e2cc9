"""The content tables, read afresh as the engine's immutable cards."""

from collections import defaultdict

from msgspec import Struct

from toadstool.rules import Invalid
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard, Deal, Puzzle, kind_of
from toadstool_games.spilled.models import DEFAULT_PACK, Area, CardTrait, Critter, Pack


class PackCards(Struct, frozen=True):
    key: str
    name: str
    description: str
    published: bool
    cards: Cards

    @property
    def dealable(self) -> bool:
        return bool(self.cards.critters and self.cards.areas)


class Catalog(Struct, frozen=True):
    packs: tuple[PackCards, ...]

    @classmethod
    def load(cls, *, drafts: bool) -> "Catalog":
        # Every new room comes through here, and grouping by hand is far quicker than prefetch_related.
        traits: dict[int, list[CardTrait]] = defaultdict(list)
        for trait in CardTrait.objects.all():
            traits[trait.card_id].append(trait)
        critters: dict[int, list[CritterCard]] = defaultdict(list)
        for critter in Critter.objects.all():
            critters[critter.pack_id].append(critter.printed(traits[critter.pk]))
        areas: dict[int, list[AreaCard]] = defaultdict(list)
        for area in Area.objects.all():
            areas[area.pack_id].append(area.printed(traits[area.pk]))

        packs = []
        for pack in Pack.objects.all() if drafts else Pack.objects.filter(published=True):
            cards = Cards(tuple(critters[pack.pk]), tuple(areas[pack.pk]))
            packs.append(PackCards(pack.key, pack.name, pack.description, pack.published, cards))
        return cls(tuple(packs))

    @property
    def cards(self) -> Cards:
        return Cards(
            tuple(card for pack in self.packs for card in pack.cards.critters),
            tuple(card for pack in self.packs for card in pack.cards.areas),
        )

    def find(self, name: str) -> PackCards | None:
        return next((pack for pack in self.packs if pack.key == kind_of(name)), None)

    def dealable_pack(self, name: str) -> PackCards:
        pack = self.find(name)
        if pack is None:
            known = ", ".join(pack.key for pack in self.packs)
            raise Invalid("unknown_pack", f"There is no pack {name[:80]!r}. The packs are: {known}.")
        if not pack.dealable:
            raise Invalid("empty_pack", f"The pack {pack.name} needs at least one critter and one area.")
        return pack

    def pack_or_default(self, name: str | None) -> PackCards:
        """For playing again, when the last game's pack may have been emptied or withdrawn."""
        pack = self.find(name or DEFAULT_PACK)
        return pack if pack and pack.dealable else self.dealable_pack(DEFAULT_PACK)

    def missing(self, puzzle: Puzzle) -> list[str]:
        """The kinds that a puzzle names and that no pack holds."""
        cards = self.cards
        critters = set(puzzle.critters) - {card.kind for card in cards.critters}
        areas = {place.type for place in puzzle.locations} - {card.kind for card in cards.areas}
        return sorted(critters | areas)

    def deal(self, puzzle: Puzzle) -> Deal | None:
        return None if self.missing(puzzle) else Deal.of(puzzle, self.cards)

    def packs_in(self, deal: Deal) -> list[PackCards]:
        used = kinds_of(deal.cards)
        return [pack for pack in self.packs if used & kinds_of(pack.cards)]

    def drafts_in(self, deal: Deal) -> list[PackCards]:
        return [pack for pack in self.packs_in(deal) if not pack.published]

    def home_of(self, deal: Deal) -> str | None:
        """The one pack that holds all of a deal's cards, if one does."""
        packs = self.packs_in(deal)
        return packs[0].key if len(packs) == 1 else None


def kinds_of(cards: Cards) -> set[str]:
    return {card.kind for card in (*cards.critters, *cards.areas)}
