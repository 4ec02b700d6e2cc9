"""Django settings. docs/operations.md lists the environment variables."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import SimpleLazyObject, lazystr
from pythonjsonlogger.core import RESERVED_ATTRS

from toadstool_config import environment
from toadstool_games.rooms import packages

FRONTEND = Path(__file__).parents[1] / "toadstool_frontend"

SITE_NAME = environment.label("TOADSTOOL_SITE_NAME", "Toadstool", longest=60)
OFFERED_GAMES = environment.names("TOADSTOOL_GAMES")  # in order; with none, every installed game
GAMES = packages.django_apps()

INSTALLED_APPS = [
    "toadstool_config",
    "toadstool_games.gatherings",  # before rooms, whose `verify` and `rebuild` it extends
    "toadstool_games.rooms",
    "toadstool_games.content_admin",
    *GAMES,
    "toadstool_config.admin_site.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "reversion",
]

MIDDLEWARE = [
    "toadstool_config.middleware.HttpsMiddleware",
    "toadstool_config.middleware.SharedHostSessions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "toadstool_config.middleware.SiteMiddleware",
]

ROOT_URLCONF = "toadstool_config.urls"
ASGI_APPLICATION = "toadstool_config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "toadstool_config.pages.site",
                "toadstool_config.server.invitation.context",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [FRONTEND / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "toadstool_config.static_files.HashedStorage"},
}

TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Storage and delivery

DATA_DIR = environment.data_dir()
DATABASES = {"default": environment.database()}
STARTUP_WAIT = environment.number("TOADSTOOL_STARTUP_WAIT", 60)
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss", "unix")
CHANNEL_LAYERS = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # The core layer closes idle sockets and runs out of connections; PubSub does neither.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}], "prefix": "toadstool"},
    }
SOLVER_PROCESSES = environment.number("TOADSTOOL_SOLVER_PROCESSES", 2, minimum=1)
BACKGROUND_WORK = environment.switch("TOADSTOOL_BACKGROUND_WORK", True)

# Security

DEBUG = environment.switch("TOADSTOOL_DEBUG", False)
# Lazy, so that `verify` writes nothing.
SECRET_KEY = lazystr(SimpleLazyObject(environment.secret_key))
SIGNING_KEY = environment.signing_key()  # for receipts; without it, one is made and kept in the database
PUBLIC_URL = environment.origin("TOADSTOOL_PUBLIC_URL")
PROXY_HOPS = environment.optional_number("TOADSTOOL_PROXY_HOPS")  # None trusts a proxy on this machine
RATE_LIMITS = environment.switch("TOADSTOOL_RATE_LIMITS", True)
METRICS_TOKEN = environment.text("TOADSTOOL_METRICS_TOKEN")

# config/gate.py checks the Host header, for sockets too. It also admits bare IP addresses, which this
# setting cannot express.
ALLOWED_HOSTS = ["*"]
HOST_NAMES = [
    ".localhost",
    ".local",
    socket.gethostname(),
    urlsplit(PUBLIC_URL).hostname or "",
    *environment.text("TOADSTOOL_ALLOWED_HOSTS").replace(",", " ").split(),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "toadstool_config.admin_pages.csrf_failure"
# HttpsMiddleware also makes cookies Secure, and sets the opener policy, for any request that came over https.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SECURE_HSTS_SECONDS = 365 * 24 * 3600
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["toadstool_games.rooms.api.authentication.PlayerAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["toadstool_games.rooms.api.rendering.StructRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "toadstool_games.rooms.api.rendering.IgnoreAccept",
    "DEFAULT_SCHEMA_CLASS": "toadstool_games.rooms.api.schema.Operations",
    "EXCEPTION_HANDLER": "toadstool_games.rooms.api.problems.handle",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": SITE_NAME,
    "DESCRIPTION": "Play, watch and audit games. An error is a 4xx or 503 with a `code` and a `detail`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["toadstool_games.rooms.api.schema.add_structs"],
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": "%(levelname)s %(name)s %(process)d %(message)s",
            "rename_fields": {"levelname": "level", "name": "logger"},
            "timestamp": True,
            # Django attaches the request to an error, and its query string may hold an invite.
            "reserved_attrs": [*RESERVED_ATTRS, "request"],
        },
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "json" if environment.switch("TOADSTOOL_JSON_LOGS", False) else "text",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # These are a client's mistakes, which get a 400, but Django would log each with a traceback.
        "django.security": {"level": "CRITICAL"},
        "toadstool": {"level": "INFO"},
        "toadstool.access": {
            "level": "INFO" if environment.switch("TOADSTOOL_ACCESS_LOG", False) else "WARNING"
        },
    },
}
