import pytest

from tests.support.bot import Bot, ok


@pytest.fixture
def browser(database):
    """A client with cookies, which has loaded a page and sends its CSRF token back."""

    def visit(name=None):
        bot = Bot()
        bot.get(f"{bot.url}/")
        bot.http.headers["X-CSRFToken"] = bot.http.cookies["csrftoken"]
        if name is not None:
            ok(bot.post("session", {"name": name}))
        return bot

    return visit


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
