"""Every error is a status with `{"code", "detail"}`."""

from typing import Any

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import Http404, HttpResponse
from rest_framework.exceptions import APIException

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.models import Credential
from toadstool_games.rooms.system import database


def problem_response(refusal: Refusal, status: int | None = None) -> HttpResponse:
    body = msgspec.json.encode(wire.Problem(refusal.code, refusal.detail))
    response = HttpResponse(body, "application/json", status or errors.status_of(refusal))
    if isinstance(refusal, errors.Throttled):
        response["Retry-After"] = refusal.retry_after
    if isinstance(refusal, errors.Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    return response


def handle(error: Exception, context: Any) -> HttpResponse | None:
    if isinstance(error, Refusal):
        return problem_response(error)
    if isinstance(error, database.FAILURES):
        return problem_response(database.unavailable(error))
    if isinstance(error, DatabaseError | ObjectDoesNotExist) and _was_erased(context["request"].auth):
        return problem_response(errors.not_signed_in())
    if isinstance(error, Http404):
        return problem_response(errors.NotFound("not_found", "There is no such thing here."))
    if isinstance(error, APIException):
        return problem_response(Refusal(error.default_code, str(error.detail)), error.status_code)
    return None


def _was_erased(credential: Credential | None) -> bool:
    """The player may delete their account while another of their requests is under way."""
    return credential is not None and not Credential.objects.filter(digest=credential.digest).exists()
