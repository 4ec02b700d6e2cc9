"""A form that arrives twice, as from a double click, is saved once and answered alike."""

import hashlib
from collections.abc import Callable

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from toadstool_games.content_admin.models import LastEdit

# A random field in each page. Without it, sending the same values again on purpose would look like a repeat.
FORM_ID = "_form_id"


def once(app: str, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Call it inside `history.recording`, where the second request waits for the first."""
    last, form = LastEdit.objects.filter(app=app), _digest(request)
    if form and (first := last.filter(form=form).first()):
        # The browser may have dropped the first answer, and its messages with it.
        if first.status == 302 and not messages.get_messages(request):
            messages.success(request, "Saved.")
        return HttpResponseRedirect(first.location, status=first.status)
    response = view()
    if isinstance(response, HttpResponseRedirect):
        last.update(form=form, status=response.status_code, location=response.url)
    return response


def _digest(request: HttpRequest) -> str:
    if FORM_ID not in request.POST:
        return ""
    digest = hashlib.sha256(msgspec.json.encode([request.user.pk, request.path, list(request.POST.lists())]))
    for name in request.FILES:
        for chunk in request.FILES.getlist(name)[-1].chunks():
            digest.update(chunk)
    return digest.hexdigest()
