"""Taking a report, with a copy of what was said."""

from django.db import transaction
from django.db.models import QuerySet

from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import clean_text
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Message, Player, Report, Room
from toadstool_games.rooms.moderation import record
from toadstool_games.rooms.people import chat
from toadstool_games.rooms.reading import details
from toadstool_games.rooms.system import limits

MAX_NOTE_LENGTH = 300
DISMISSED = "Dismissed"
OF_A_PLAYER = (Report.About.NAME, Report.About.MESSAGE, Report.About.TITLE)


def about_room(room: Room, reader: str | None, new: wire.NewReport) -> Report:
    """An unsaved report of the room, or of a name or a message that this reader can see there."""
    if new.seat is not None and new.message is not None:
        raise Invalid("bad_report", "Report a name or a message, not both at once.")
    if new.message is not None:
        return _about_message(room, reader, new.message)
    if new.seat is not None:
        return _about_name(room, new.seat)
    table = tables.current(room.id)
    said = ", ".join(registry.variant_of(table.rules).names_at(table))
    return Report(about=Report.About.ROOM, said=said, room=room)


def file(report: Report, reason: str, note: str, reporter: Player | None, client: str) -> None:
    """Sending the same report again adds nothing to the queue."""
    report.note = clean_text(" ".join(note.split()), "A note", MAX_NOTE_LENGTH)
    report.reason, report.reporter = reason, reporter
    if reporter:
        limits.spend("report", f"player:{reporter.id}")
    limits.spend("report_by_address", client)
    if not alike(report).filter(reason=reason, note=report.note, reporter=reporter).exists():
        report.save()


def alike(report: Report) -> QuerySet[Report]:
    """The waiting reports of the same thing. A name is the same in every room."""
    same = Report.objects.filter(outcome="", about=report.about, said=report.said, player=report.player)
    is_of_a_place = report.about in (Report.About.ROOM, Report.About.TITLE)
    return same.filter(room=report.room, gathering=report.gathering) if is_of_a_place else same


@transaction.atomic
def dismiss(staff: str, report: Report) -> None:
    close(alike(report), DISMISSED)
    record.add(staff, "dismiss", report)


def close(reports: QuerySet[Report], outcome: str) -> None:
    """What a player said is kept past their erasure only until a moderator has read it."""
    reports.filter(player=None, about__in=OF_A_PLAYER).delete()
    reports.update(outcome=outcome)


def _about_name(room: Room, number: int) -> Report:
    seat = next((seat for seat in room.seats.all() if seat.number == number), None)
    if seat is None or seat.person is None or seat.is_bot:
        raise errors.NotFound("no_player", "No person has that seat. They may have deleted their account.")
    return Report(about=Report.About.NAME, said=seat.name, player=seat.person, room=room)


def _about_message(room: Room, reader: str | None, message_id: int) -> Report:
    heard = details.of(room).heard_by(reader, chat.latest(room))
    message = Message.objects.filter(id__in=[each.id for each in heard if each.id == message_id]).first()
    if message is None:
        raise errors.NotFound("no_message", "That message is not in this chat. It may have been deleted.")
    author, room = message.player, message.room
    return Report(about=Report.About.MESSAGE, said=str(message), player=author, room=room, message=message)
