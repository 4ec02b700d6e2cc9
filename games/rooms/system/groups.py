"""The two groups of staff that come with Toadstool."""

from django.contrib import admin
from django.contrib.auth import get_permission_codename
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from toadstool.game import Game
from toadstool_games.rooms import packages, registry
from toadstool_games.rooms.models import ShippedGroup

_MODERATING = {
    "rooms.report": ("view", "dismiss"),
    "rooms.player": ("view", "rename", "mute", "ban", "erase"),
    "rooms.room": ("view", "change", "purge"),
    "rooms.event": ("view",),
    "rooms.message": ("view", "delete"),
    "rooms.listedword": ("view", "add", "change", "delete"),
    "rooms.staffaction": ("view",),
    "gatherings.gathering": ("view", "change"),
}


def ship() -> None:
    """Runs at every start, so that Authors take in a game that is installed later."""
    _ship(
        "Moderators",
        {model.replace(".", f".{action}_") for model, actions in _MODERATING.items() for action in actions},
    )
    _ship("Authors", {permission for game in registry.games() for permission in authoring(game)})


def authoring(game: Game) -> set[str]:
    """The permissions over whatever a game has put in the admin."""
    models = (model for app in packages.apps_of(game) for model in app.get_models())
    pages = [model for model in models if admin.site.is_registered(model)]
    inlined = [inline.model for model in pages for inline in admin.site.get_model_admin(model).inlines]
    return {
        f"{model._meta.app_label}.{codename}"
        for model in (*pages, *inlined)
        for codename in (
            *(get_permission_codename(action, model._meta) for action in model._meta.default_permissions),
            *(codename for codename, _ in model._meta.permissions),
        )
    }


@transaction.atomic
def _ship(name: str, wanted: set[str]) -> None:
    shipped, is_new = ShippedGroup.objects.get_or_create(name=name)
    # A group that the operator had already made under this name stays theirs.
    if is_new and not Group.objects.filter(name=name).exists():
        shipped.group = Group.objects.create(name=name)
    given = set(shipped.given.split())
    if shipped.group is None or wanted <= given:
        return
    known = Permission.objects.select_related("content_type")
    due = {
        label: each
        for each in known
        if (label := f"{each.content_type.app_label}.{each.codename}") in wanted - given
    }
    shipped.group.permissions.add(*due.values())
    shipped.given = " ".join(sorted(given | due.keys()))
    shipped.save()
