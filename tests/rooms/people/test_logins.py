import uuid

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.support.bot import ok

PASSWORD = "a long and damp autumn"


@pytest.fixture(params=["player", "staff"])
def log_in(request, guest, settings):
    """Tries a password for one account, and says "in", "wrong" or "wait"."""
    username = uuid.uuid4().hex[:20]
    if request.param == "staff":
        User.objects.create_superuser(username, password=PASSWORD)
        path, options, outcomes = "/admin/login/", {}, {302: "in", 200: "wrong", 429: "wait"}
    else:
        ok(guest().post("account", {"username": username, "password": PASSWORD}))
        path, options = "/api/v1/session/login", {"content_type": "application/json"}
        outcomes = {200: "in", 401: "wrong", 429: "wait"}
    settings.RATE_LIMITS = True

    def attempt(address, password="guess", browser=None):
        login = {"username": username, "password": password}
        return outcomes[(browser or Client()).post(path, login, REMOTE_ADDR=address, **options).status_code]

    return attempt


def test_a_guesser_in_the_same_house_stops_only_unknown_browsers_there(log_in, settings):
    own, forged = Client(), Client()
    assert log_in("192.0.2.1", PASSWORD, own) == "in"
    own.cookies.pop(settings.SESSION_COOKIE_NAME, None)
    own.cookies.pop("toadstool_session", None)
    forged.cookies["toadstool_known"] = "0" * 32

    assert [log_in("192.0.2.1") for _ in range(11)] == ["wrong"] * 9 + ["wait"] * 2
    assert log_in("192.0.2.1", PASSWORD, forged) == "wait"
    assert log_in("192.0.2.1", PASSWORD, own) == "in"
    assert log_in("192.0.2.2", PASSWORD) == "in"


def test_guessing_from_many_addresses_is_slowed_and_the_owner_still_gets_in(log_in):
    guesses = [log_in(f"2001:db8:0:{network:x}::1") for network in range(55)]
    assert guesses == ["wrong"] * 53 + ["wait"] * 2
    assert log_in("198.51.100.7", PASSWORD) == "in"
