"""The Players page: find, rename, mute, ban and erase."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from toadstool.kernel.shapes import MAX_NAME_LENGTH
from toadstool_games.rooms.admin.base import standing_of, without_link
from toadstool_games.rooms.admin.staff_actions import ReasonForm, StaffActionsAdmin, StaffButton
from toadstool_games.rooms.models import Player, Seat, StaffAction
from toadstool_games.rooms.moderation import players
from toadstool_games.rooms.reading import catalogue, word_list
from toadstool_games.rooms.system import clock

RECENT = 10


class NameForm(ReasonForm):
    name = forms.CharField(
        label="New name",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Leave blank for a random one.",
    )
    field_order = ["name"]


class TermForm(ReasonForm):
    term = forms.ChoiceField(
        label="How long", choices=[(term, f"For {term}") for term in players.TERMS], initial="a day"
    )
    shorten = forms.BooleanField(required=False, label_suffix="")
    field_order = ["term", "shorten"]
    sanction: str
    column: str  # of the player, which holds its end

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if getattr(self.subject, self.column) > clock.now():
            self.fields["shorten"].label = f"Shorten the {self.sanction} that is in force"
            self.fields["shorten"].help_text = "Otherwise the longer of the two holds."
        else:
            del self.fields["shorten"]


class MuteForm(TermForm):
    sanction, column = "mute", "muted_until"


class BanForm(TermForm):
    sanction, column = "ban", "banned_until"


RENAME = StaffButton(
    "Rename",
    "Renamed",
    "rooms.rename_player",
    "The new name shows everywhere at once. They can change it again, unless they are muted.",
    players.rename,
    NameForm,
)
MUTE = StaffButton(
    "Mute",
    "Muted",
    "rooms.mute_player",
    "They can play, but cannot chat, react, change their name or name a guest. They are told so.",
    players.mute,
    MuteForm,
)
UNMUTE = StaffButton(
    "Unmute",
    "Unmuted",
    "rooms.mute_player",
    "They can chat again.",
    players.unmute,
    applies=lambda player: player.muted_until > clock.now(),
)
BAN = StaffButton(
    "Ban",
    "Banned",
    "rooms.ban_player",
    "They give up their seats and their places in gatherings, are disconnected, and are told that "
    "they are banned. It holds for this player's every device and token, but not for their address, which a "
    "whole school may share.",
    players.ban,
    BanForm,
)
UNBAN = StaffButton(
    "Unban",
    "Unbanned",
    "rooms.ban_player",
    "They can play again.",
    players.unban,
    applies=lambda player: player.banned_until > clock.now(),
)
ERASE = StaffButton(
    "Erase",
    "Erased",
    "rooms.erase_player",
    "Their name, login, chat and the reports about them are deleted, and any ban with them. Their moves "
    "stay, as a former player's, and so do names that they typed into a game: for those, purge the room.",
    players.erase,
    ReasonForm,
    final=True,
)


class StandingFilter(admin.SimpleListFilter):
    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("muted", "Muted"), ("banned", "Banned")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if self.value() not in ("muted", "banned"):
            return queryset
        # A separate query, or SQLite would scan every player in the page's order to find these few.
        ruled_on = Player.objects.filter(**{f"{self.value()}_until__gt": clock.now()})
        return queryset.filter(id__in=ruled_on)


@admin.register(Player)
class PlayerAdmin(StaffActionsAdmin):
    # Fields are named one by one so that no password or recovery code's hash reaches a page.
    fields = readonly_fields = (
        *("id", "called", "username", "standing", "in_public_lists", "created"),
        *("latest_rooms", "latest_messages", "staff_actions"),
    )
    list_display = ["called", "username", "standing", "created"]
    buttons_in_list = True
    list_filter = [StandingFilter]
    search_fields = ["name"]
    search_help_text = "A name, a username, a player's number, or a room's id or link"
    ordering = ["-id"]
    staff_buttons = (RENAME, MUTE, UNMUTE, BAN, UNBAN, ERASE)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(bot=False).order_by("-id")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        term = without_link(search_term).strip()
        seated = Seat.objects.filter(room_id=term).values("player")
        found = Q(name__icontains=term) | Q(username__icontains=term) | Q(id__in=seated)
        return queryset.filter(found | Q(id=term) if term.isdecimal() and len(term) < 18 else found), False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        needs = {"latest_rooms": "room", "latest_messages": "message", "staff_actions": "staffaction"}
        barred = [field for field, model in needs.items() if not request.user.has_perm(f"rooms.view_{model}")]
        return [field for field in self.fields if field not in barred]

    @admin.display(description="Name", ordering="name")
    def called(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", player.shown_name)

    def standing(self, player: Player) -> str:
        return standing_of(player) or "Good"

    def in_public_lists(self, player: Player) -> str:
        return "Hidden by the word list" if word_list.load().hides(player.shown_name) else "Shown"

    def latest_rooms(self, player: Player) -> str:
        held = Seat.ever_held_by(player).filter(catalogue.not_switched_off("room__game"))
        seats = held.select_related("room").order_by("-id")[:RECENT]
        rows = ((reverse("admin:rooms_room_change", args=[s.room_id]), s.room_id, s.room.game) for s in seats)
        return format_html_join("", '<a href="{}">{}</a> {}<br>', rows) or "None"

    def latest_messages(self, player: Player) -> str:
        said = player.messages.exclude(text="").order_by("-id")
        rows = ((reverse("admin:rooms_message_change", args=[each.id]), each.text) for each in said[:RECENT])
        return format_html_join("", '<a href="{}"><bdi>{}</bdi></a><br>', rows) or "None"

    def staff_actions(self, player: Player) -> str:
        done = StaffAction.objects.filter(kind="player", subject=str(player.id)).order_by("-id")[:RECENT]
        rows = ((each.at.date().isoformat(), each.deed, each.staff, each.detail) for each in done)
        return format_html_join("", "{}: {} by {}. {}<br>", rows) or "None"
