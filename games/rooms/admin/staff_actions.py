"""Staff actions on one row. Each is a button, then a page that says what will happen and asks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.admin.base import ReadOnly, staff_of, standing_of
from toadstool_games.rooms.models import Player, Reason, Report
from toadstool_games.rooms.moderation import reports


class ButtonForm(forms.Form):
    def __init__(self, *args: Any, subject: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subject = subject


class ReasonForm(ButtonForm):
    reason = forms.ChoiceField(choices=Reason, help_text="For the record of staff actions.")


@dataclass(frozen=True)
class StaffButton:
    label: str
    done: str
    permission: str
    consequence: str
    # Takes the staff member's name, the row, and the form's fields. It may return a sentence for them.
    perform: Callable[..., str | None]
    form: type[ButtonForm] = ButtonForm
    applies: Callable[[Any], bool] = lambda subject: True
    final: bool = False  # it cannot be undone


class StaffActionsAdmin(ReadOnly):
    """Each row's own page has the buttons that this user may press."""

    change_form_template = "admin/rooms/staff_actions_form.html"
    staff_buttons: Sequence[StaffButton] = ()
    buttons_in_list = False

    def get_urls(self) -> list[URLPattern]:
        routes = [
            path(
                f"<path:key>/{button.label.lower()}/",
                self.admin_site.admin_view(partial(self.button_view, button=button)),
                name=_route(self.model, button),
            )
            for button in self.staff_buttons
        ]
        return [*routes, *super().get_urls()]

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description="Actions")
        def act(subject: Model) -> str:
            return self.buttons(request, subject)

        return [*super().get_list_display(request), *([act] if self.buttons_in_list else [])]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["buttons"] = self.buttons(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def buttons(self, request: HttpRequest, subject: Any) -> str:
        return buttons(request, [(button, subject) for button in self.staff_buttons])

    def button_view(self, request: HttpRequest, key: str, button: StaffButton) -> HttpResponse:
        if not (self.has_view_permission(request) and request.user.has_perm(button.permission)):
            raise PermissionDenied
        subject = self.get_object(request, key)
        report = _report_of(request, subject)
        listed = Report._meta if "report" in request.GET else self.opts
        back = reverse(f"admin:{listed.app_label}_{listed.model_name}_changelist")
        if subject is None:
            self.message_user(request, f"That {self.opts.verbose_name} is already gone.", messages.WARNING)
            return HttpResponseRedirect(back)

        data = request.POST if request.method == "POST" else None
        form = button.form(data, subject=subject, initial=_initial(report))
        if form.is_valid():
            try:
                self._perform(request, button, subject, form, report)
            except Refusal as refusal:
                form.add_error(None, refusal.detail)
            else:
                return HttpResponseRedirect(back)
        context = {"title": f"{button.label} this {self.opts.verbose_name}?", "opts": self.opts, "back": back}
        context |= {"button": button, "subject": subject, "form": form, "report": report}
        context["standing"] = standing_of(subject) if isinstance(subject, Player) else ""
        return TemplateResponse(
            request, "admin/rooms/staff_action.html", self.admin_site.each_context(request) | context
        )

    def _perform(
        self,
        request: HttpRequest,
        button: StaffButton,
        subject: Model,
        form: forms.Form,
        report: Report | None,
    ) -> None:
        # Found first, since the action may delete the row that they are about.
        answered = list(reports.alike(report).values_list("id", flat=True)) if report else []
        done = f"{button.done}: {self.opts.verbose_name} {subject.pk}."
        more = button.perform(staff_of(request), subject, **form.cleaned_data)
        reports.close(Report.objects.filter(id__in=answered), button.done)
        self.message_user(request, f"{done} {more}" if more else done, messages.SUCCESS)


def buttons(
    request: HttpRequest, offers: Iterable[tuple[StaffButton, Model]], report: Report | None = None
) -> str:
    links = (
        (
            "button final" if button.final else "button",
            reverse(f"admin:{_route(type(subject), button)}", args=[subject.pk]),
            f"?report={report.id}" if report else "",
            button.label,
        )
        for button, subject in offers
        if request.user.has_perm(button.permission) and button.applies(subject)
    )
    return format_html(
        '<div class="staff-buttons">{}</div>',
        format_html_join(" ", '<a class="{}" href="{}{}">{}</a>', links),
    )


def _route(model: type[Model], button: StaffButton) -> str:
    return f"{model._meta.app_label}_{model._meta.model_name}_{button.label.lower()}"


def _report_of(request: HttpRequest, subject: Model | None) -> Report | None:
    """The report that led here, if it is about this subject."""
    given = request.GET.get("report", "")
    if not (given.isdecimal() and len(given) < 18 and request.user.has_perm("rooms.view_report")):
        return None
    report = Report.objects.filter(id=int(given)).first()
    return report if report and subject in (report, report.player, report.room, report.message) else None


def _initial(report: Report | None) -> dict[str, str]:
    return {"reason": report.reason} if report else {}
