"""What every page of the studio shares: guarded edits and play-tests."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from toadstool.rules import JsonObject, Refusal
from toadstool.server import Unavailable
from toadstool.server.admin import ContentAdmin, playtest
from toadstool_games.spilled.studio import editing

CONFIRMED = "_confirmed"
PLAYTEST = "_playtest"
PLAYTEST_HANDS = "_playtest_hands"
REVISE = "_revise"
# Where a request keeps its messages until its edit is committed.
_HELD = "spilled.held_messages"


class _Redrawn(forms.BaseForm):
    """Makes the admin show a form again as it was posted, without saving it."""

    def is_valid(self) -> bool:
        self.full_clean()
        return False


class StudioAdmin(ContentAdmin):
    """Every POST, be it a form, a deletion or a bulk action, goes through `editing.commit`."""

    change_form_template = "admin/spilled/change_form.html"

    class Media:
        css = {"all": ["toadstool/spilled-card.css", "spilled/studio.css"]}
        js = [forms.Script("toadstool/spilled-card.js", type="module")]

    def playtest_options(self, subject: Any) -> JsonObject:
        raise NotImplementedError

    def hands_playtest_options(self, subject: Any) -> JsonObject:
        """Only a pack's page offers this."""
        raise Http404

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        return type(form.__name__, (_Redrawn, form), {}) if REVISE in request.POST else form

    def guarded(
        self, request: HttpRequest, view: Callable[[], HttpResponse], carry: Mapping[str, str] | None = None
    ) -> HttpResponse:
        """Run a view as one edit. If the author is asked first, the page resends the POST with `carry`."""
        if request.method != "POST":
            return view()

        def rehearse() -> HttpResponse:
            request.META[_HELD] = []
            return self.once(request, view)

        try:
            confirmed, turn = request.POST.get(CONFIRMED, ""), partial(self.recording, request)
            response, notices = editing.commit(rehearse, confirmed, turn)
        except editing.Unconfirmed as question:
            context = {"title": "This change affects published puzzles", "question": question}
            return self._ask(request, context, {**(carry or {}), CONFIRMED: question.token})
        except editing.Unplayable as reason:
            return self._ask(request, {"title": "This change cannot be made", "reason": reason}, {})
        except Unavailable as refusal:
            return self._ask(request, {"title": "Not saved yet", "problem": refusal.detail}, carry or {})
        finally:
            held = request.META.pop(_HELD, [])

        for send in held:
            send()
        for notice in notices:
            self.message_user(request, notice, messages.WARNING)
        return response

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        send = partial(super().message_user, request, *args, **kwargs)
        if _HELD in request.META:
            request.META[_HELD].append(send)
        else:
            send()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        subject = context["original"]
        context["editable"] = not getattr(subject, "pk", None) or self.has_change_permission(request, subject)
        return super().render_change_form(request, context, *args, **kwargs)

    def page(self, request: HttpRequest, template: str, context: Mapping[str, Any]) -> TemplateResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "media": self.media}
        return TemplateResponse(request, f"admin/spilled/{template}", {**shared, **context})

    def url(self, name: str, *args: object) -> str:
        return reverse(f"admin:spilled_{self.opts.model_name}_{name}", args=args)

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=f"spilled_{self.opts.model_name}_{name}")

    def get_urls(self) -> list[URLPattern]:
        route = self.route("<int:pk>/playtest/", require_POST(self.playtest_view), "playtest")
        return [route, *super().get_urls()]

    def subject(self, request: HttpRequest, pk: int) -> Any:
        """The object that a view is about, if this user may see it."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (subject := self.get_object(request, str(pk))) is None:
            raise Http404
        return subject

    def playtest_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        subject = self.subject(request, pk)
        response = HttpResponseRedirect(self.url("change", pk))
        as_hands = PLAYTEST_HANDS in request.POST
        try:
            options = (self.hands_playtest_options if as_hands else self.playtest_options)(subject)
            playtest(request, response, "spilled", options)
        except Refusal as refusal:
            self.message_user(request, f"There is nothing to play-test. {refusal.detail}", messages.ERROR)
        return response

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._to_playtest(request, obj) or super().response_add(request, obj, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        return self._to_playtest(request, obj) or super().response_change(request, obj)

    @admin.display(description="Try it")
    def playtest_button(self, subject: Any) -> str:
        # The form is outside the list's own, so that Enter in the list never presses this button.
        return format_html(
            '<button class="button" form="playtest-form" formaction="{}" aria-label="Play-test {}">'
            "Play-test</button>",
            self.url("playtest", subject.pk),
            subject,
        )

    def _to_playtest(self, request: HttpRequest, subject: Any) -> HttpResponse | None:
        """The browser repeats its POST at the play-test's address, by when the edit has been committed."""
        if PLAYTEST not in request.POST and PLAYTEST_HANDS not in request.POST:
            return None
        request.META[_HELD].clear()
        return HttpResponseRedirect(self.url("playtest", subject.pk), preserve_request=True)

    def _ask(
        self, request: HttpRequest, context: Mapping[str, Any], extra: Mapping[str, str]
    ) -> HttpResponse:
        posted = {**dict(request.POST.lists()), **{name: [value] for name, value in extra.items()}}
        fields = [(name, value) for name, values in posted.items() for value in values]
        # The browser's own Back fails if the form was itself the reply to a POST.
        from_form = request.path.endswith(("/add/", "/change/"))
        return self.page(request, "impact.html", {**context, "fields": fields, "from_form": from_form})
