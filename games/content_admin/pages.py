"""The base of every admin for content.

A stale save and a Restore both come down to the ordinary form, filled in with other values. Nothing is stored
until the author saves it, so both obey every rule that the form has.
"""

import copy
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple

import msgspec
from django.contrib import messages
from django.contrib.auth import get_permission_codename
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Model
from django.forms.models import inlineformset_factory
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from toadstool_games.content_admin import history, repeats
from toadstool_games.content_admin.differences import Comparer, Difference
from toadstool_games.content_admin.history_pages import HistoryPages
from toadstool_games.content_admin.layout import Layout
from toadstool_games.content_admin.values import Values, merge

OPENED = "_opened"  # the form's values when its page was opened
RESTORE = "_restore"  # the id of the version that it was filled in from
_COMMENT = "content_admin.comment"


class Conflict(NamedTuple):
    """Someone changed or deleted a record while its form was open."""

    differences: list[Difference]  # as opened, as saved, and as typed
    merged: Values
    version: Any  # the latest
    is_deleted: bool


class ContentAdmin(HistoryPages):
    """A ModelAdmin with history. Templates of your own must extend admin/content/change_form.html or
    admin/content/change_list.html."""

    change_form_template = "admin/content/change_form.html"
    # Fields that are worked out from the rest, and so have no history.
    derived_fields: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        links: list[Any] = [
            inlineformset_factory(self.model, each.model, fields=()).fk for each in self.inlines
        ]
        history.track(self.model, links, self.derived_fields)

    # Every POST, be it a form, a deletion or a bulk action, is one edit.

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        return self.guarded(request, partial(self._form_view, request, object_id, form_url, extra_context))

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.guarded(request, partial(super().delete_view, request, *args, **kwargs))

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.guarded(request, partial(super().changelist_view, request, *args, **kwargs))

    def guarded(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        if request.method != "POST":
            return view()
        with self.recording(request):
            return self.once(request, view)

    def once(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        """Inside `recording`: runs the view, unless this very form has just been saved."""
        return repeats.once(self.opts.app_label, request, view)

    def record_to_restore(self, request: HttpRequest) -> Model | None:
        """The old version that this form was filled in from, if any, as an unsaved instance."""
        version = self.version_to_restore(request)
        return history.record_of(version).instance if version else None

    def recording(self, request: HttpRequest) -> AbstractContextManager[None]:
        """A transaction whose changes to this app's content become one entry in the history."""
        return history.recording(self.opts.app_label, request.user, lambda: request.META.get(_COMMENT, ""))

    # Django's log of changes is told of each edit, so that is where a revision gets its comment.

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        request.META[_COMMENT] = self._comment(request, "Added", obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        request.META[_COMMENT] = (
            message if isinstance(message, str) else self._comment(request, "Edited", obj)
        )
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        several = f"Deleted {len(queryset)} {self.opts.verbose_name_plural}."
        request.META[_COMMENT] = (
            several if len(queryset) != 1 else self._comment(request, "Deleted", queryset[0])
        )
        return super().log_deletions(request, queryset)

    def _comment(self, request: HttpRequest, verb: str, subject: Model) -> str:
        what = f"the {self.opts.verbose_name} “{subject}”"
        if version := self.version_to_restore(request):
            return f"Restored {what} from {version.revision.date_created:%Y-%m-%d %H:%M} UTC."
        return f"{verb} {what}."

    # Stale saves

    def _form_view(
        self, request: HttpRequest, object_id: str | None, form_url: str, extra: Any
    ) -> HttpResponse:
        conflict = self._conflict(request, object_id) if object_id else None
        if conflict is None:
            return super().changeform_view(request, object_id, form_url, extra)
        reopened: Any = copy.copy(request)
        reopened.method, reopened.GET, reopened.POST = "GET", request.GET.copy(), QueryDict()
        reopened.GET[RESTORE] = (
            str(conflict.version.pk) if conflict.is_deleted else request.POST.get(RESTORE, "")
        )
        if conflict.is_deleted:
            object_id, form_url = None, reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_add")
        return super().changeform_view(reopened, object_id, form_url, {"conflict": conflict})

    def _conflict(self, request: HttpRequest, object_id: str) -> Conflict | None:
        if OPENED not in request.POST or "_saveasnew" in request.POST:
            return None
        subject, layout = self.get_object(request, object_id), Layout(self, request)
        version = history.versions(self.model, object_id).first()
        if subject is not None and self.has_change_permission(request, subject):
            saved, is_deleted = layout.saved(subject), False
        elif subject is None and version and self.has_add_permission(request):
            record = history.record_of(version)
            subject, saved, is_deleted = record.instance, layout.read(record), True
        else:
            return None  # Django says what is wrong
        opened = _decoded(request.POST[OPENED], len(layout.inlines))
        if opened == saved and not is_deleted:
            return None
        fixed = self.get_readonly_fields(request, subject)
        typed = layout.typed(
            request.POST, {name: text for name, text in opened.fields.items() if name in fixed}
        )
        differences = Comparer(layout).differences(opened, saved, typed)
        return Conflict(differences, merge(opened, saved, typed), version, is_deleted)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        hidden = {name: request.POST[name] for name in (OPENED, RESTORE) if name in request.POST}
        subject = context["original"]
        if request.method != "POST" and (subject is None or self.has_change_permission(request, subject)):
            hidden = self._open(request, context)
        context["hidden_fields"] = {**hidden, repeats.FORM_ID: secrets.token_hex(8)}
        return super().render_change_form(request, context, *args, **kwargs)

    def _open(self, request: HttpRequest, context: dict[str, Any]) -> dict[str, str]:
        """Fill in a fresh form, if there is anything to fill it with. Returns its hidden fields."""
        layout, subject, hidden = Layout(self, request), context["original"], {}
        formsets = [inline.formset for inline in context["inline_admin_formsets"]]
        saved = values = None
        if subject:
            saved = layout.read(history.Record(subject, [list(each.get_queryset()) for each in formsets]))
            hidden[OPENED] = msgspec.json.encode(saved).decode()
        if request.GET.get(RESTORE):
            version = self.version_to_restore(request)
            if version is None or (subject and version.object_id != str(subject.pk)):
                raise Http404("There is no such version.")
            values, hidden[RESTORE] = layout.read(history.record_of(version)), str(version.pk)
            context["restoring"] = version
            context["restored_changes"] = Comparer(layout).differences(saved, values) if saved else []
        if conflict := context.get("conflict"):
            values = conflict.merged
        if values:
            layout.fill(context["adminform"].form, formsets, values)
        return hidden

    # Restoring what was deleted

    def version_to_restore(self, request: HttpRequest) -> Any:
        given = (request.POST if request.method == "POST" else request.GET).get(RESTORE, "")
        may_see = self.has_view_or_change_permission(request)
        return history.find(self.model, given) if may_see and "_saveasnew" not in request.POST else None

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        """It gets its old id back, and with that its history."""
        subject = super().save_form(request, form, change)
        version = None if change else self.version_to_restore(request)
        if version and not self.model.objects.filter(pk=version.object_id).exists():
            subject.pk = int(version.object_id)
        return subject

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        version = None if change else self.version_to_restore(request)
        if version and version.object_id == str(form.instance.pk):
            for record in list(history.deleted_with(version)):
                self._bring_back(request, record)

    def _bring_back(self, request: HttpRequest, record: history.Record) -> None:
        row, opts = record.instance, record.instance._meta
        try:
            if not request.user.has_perm(f"{opts.app_label}.{get_permission_codename('add', opts)}"):
                raise ValidationError(f"You may not add {opts.verbose_name_plural}.")
            row.full_clean(exclude=[link.name for link in opts.parents.values() if link])
        except ValidationError as error:
            problem = f"The {opts.verbose_name} “{row}” is still deleted. {error.messages[0]}"
            self.message_user(request, problem, messages.WARNING)
            return
        row.save()
        for rows in record.parts:
            for part in rows:
                part.pk = None
                part.save()


def _decoded(text: str, inlines: int) -> Values:
    try:
        values = msgspec.json.decode(text, type=Values)
    except msgspec.DecodeError:
        values = None
    if values is None or len(values.inlines) != inlines:
        raise BadRequest(f"The form's field {OPENED} is damaged. Open the page again.")
    return values
