"""The record of what staff did."""

from django.db.models import Model

from toadstool_games.rooms.models import StaffAction


def add(staff: str, action: str, subject: Model, detail: str = "") -> None:
    """The record outlasts erasure, so `detail` must hold nothing that a player wrote."""
    kind = str(subject._meta.model_name)
    StaffAction.objects.bulk_create(
        [StaffAction(staff=staff, deed=action, kind=kind, subject=str(subject.pk), detail=detail)]
    )
