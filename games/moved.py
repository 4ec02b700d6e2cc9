"""Keeps every released import path working. The project itself uses only the new ones."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

# "old.module": "new.module" for a whole module, and "module:name": "other.module:name" for a name that left
# one. There, `module` is its path of today.
MOVED = {
    "games.kernel.audit:MAX_LINE_BYTES": "games.kernel.chain:MAX_LINE_BYTES",
    "games.kernel.audit:split_lines": "games.kernel.chain:split_lines",
    "games.kernel.log:sealed": "games.kernel.log:hashed",
    "games.kernel.encoding:encoding_of": "games.moved:_encoding_of",
    "games.rooms.accounts": "games.rooms.people.accounts",
    "games.rooms.api.logs": "games.rooms.api.replays",
    "games.rooms.api.rooms": "games.rooms.api.play",
    "games.rooms.asgi_types": "games.rooms.system.asgi_types",
    "games.rooms.audits": "games.rooms.logs.audits",
    "games.rooms.batch": "games.rooms.writing.batch",
    "games.rooms.chat": "games.rooms.people.chat",
    "games.rooms.clock": "games.rooms.system.clock",
    "games.rooms.database": "games.rooms.system.database",
    "games.rooms.details": "games.rooms.reading.details",
    "games.rooms.export": "games.rooms.reading.replay_file",
    "games.rooms.history": "games.rooms.reading.history",
    "games.rooms.identity": "games.rooms.people.identity",
    "games.rooms.lifecycle": "games.rooms.writing.lifecycle",
    "games.rooms.limits": "games.rooms.system.limits",
    "games.rooms.live.announce": "games.rooms.news.announce",
    "games.rooms.live.consumers": "games.rooms.sockets.consumers",
    "games.rooms.live.notices": "games.rooms.news.notices",
    "games.rooms.live.relay": "games.rooms.news.relay",
    "games.rooms.live.routing": "games.rooms.sockets.routing",
    "games.rooms.live.socket": "games.rooms.sockets.socket",
    "games.rooms.live.tasks": "games.rooms.system.tasks",
    "games.rooms.lobby": "games.rooms.reading.lobby",
    "games.rooms.metrics": "games.rooms.system.metrics",
    "games.rooms.pool": "games.rooms.system.pool",
    "games.rooms.pool_process": "games.rooms.system.pool_process",
    "games.rooms.projections": "games.rooms.writing.projections",
    "games.rooms.reading.details:changed": "games.rooms.news.revisions:changed",
    "games.rooms.startup": "games.rooms.system.startup",
    "games.rooms.store": "games.rooms.logs.store",
    "games.rooms.submit": "games.rooms.writing.submit",
    "games.rooms.tables": "games.rooms.logs.tables",
    "games.rooms.writer": "games.rooms.writing.writer",
    "games.spilled.admin.cards": "games.spilled.admin.card_pages",
    "games.spilled.admin.generics:InlineFormSet": "django.forms:BaseInlineFormSet",
    "games.spilled.admin.generics:ModelAdmin": "django.contrib.admin:ModelAdmin",
    "games.spilled.admin.generics:ModelForm": "django.forms:ModelForm",
    "games.spilled.admin.generics:StackedInline": "django.contrib.admin:StackedInline",
    "games.spilled.admin.packs": "games.spilled.admin.pack_pages",
    "games.spilled.admin.puzzles": "games.spilled.admin.puzzle_pages",
    "games.spilled.catalog": "games.spilled.content.catalog",
    "games.spilled.daily": "games.spilled.dealing.daily",
    "games.spilled.engine.modes:reseat": "games.spilled.engine.attendance:reseat",
    "games.spilled.engine.reactions:Scene": "games.spilled.engine.reactions:Reactions",
    "games.spilled.engine.rotation": "games.spilled.engine.turns",
    "games.spilled.engine.scene": "games.spilled.engine.reactions",
    "games.spilled.engine.setup:AreaView": "games.spilled.engine.views:AreaView",
    "games.spilled.engine.setup:BoardView": "games.spilled.engine.views:BoardView",
    "games.spilled.engine.setup:CritterView": "games.spilled.engine.views:CritterView",
    "games.spilled.engine.stage": "games.spilled.engine.working_area",
    "games.spilled.engine.working_area:Stage": "games.spilled.engine.working_area:WorkingArea",
    "games.spilled.files.text:did_you_mean": "games.kernel.complaints:did_you_mean",
    "games.spilled.files.text:quoted": "games.kernel.complaints:quoted",
    "games.spilled.fingerprints": "games.spilled.dealing.fingerprints",
    "games.spilled.library": "games.spilled.dealing.library",
    "games.spilled.openings": "games.spilled.dealing.openings",
    "games.spilled.puzzles.pack_file": "games.spilled.files.pack_file",
    "games.spilled.puzzles.puzzle_file": "games.spilled.files.puzzle_file",
    "games.spilled.puzzles.text": "games.spilled.files.text",
    "games.spilled.puzzles.tidy": "games.spilled.files.tidy",
    "games.spilled.record": "games.spilled.api.record",
    "games.spilled.shipped": "games.spilled.content.shipped",
    "games.spilled.solving": "games.spilled.dealing.solving",
    "games.spilled.stock": "games.spilled.dealing.stock",
    "games.spilled.studio.packs": "games.spilled.content.pack_rows",
    "games.spilled.studio.puzzles": "games.spilled.studio.authored",
    "games.spilled.tutorial": "games.spilled.dealing.tutorial",
    "games.spilled.urls": "games.spilled.api.urls",
    "games.spilled.views": "games.spilled.api.routes",
}

_LOST_NAMES = {key.partition(":")[0] for key in MOVED if ":" in key}


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Alias())
        if name not in _LOST_NAMES:
            return None
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return ModuleSpec(name, _OnlyOldNames())


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # One module under both paths, so that its classes and caches are not doubled.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


class _OnlyOldNames(Loader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


def _old_name(module: str, name: str) -> object:
    if f"{module}:{name}" not in MOVED:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(MOVED[f"{module}:{name}"])


def _encoding_of(start: bytes) -> str:
    return json.detect_encoding(start).removesuffix("-sig")


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
