"""Keeps `dev` and `simulate` away from the site's own data, whatever the environment or its settings say."""

import os
from pathlib import Path


def point_environment_at(folder: Path) -> None:
    for name in list(os.environ):
        if name.startswith("TOADSTOOL_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ["TOADSTOOL_DATA_DIR"] = str(folder)


def set_up_django(folder: Path) -> None:
    """With every installed game on offer, and all storage in `folder`."""
    # Here, since a simulation of most games never needs them.
    import django
    from django.conf import settings

    from toadstool_config import environment

    point_environment_at(folder)
    environment.check()
    settings.DATA_DIR, settings.DATABASES = folder, {"default": environment.database()}
    settings.DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"
    settings.REDIS_URL, settings.CHANNEL_LAYERS, settings.OFFERED_GAMES = "", {}, []
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    plain_names = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": plain_names}
    django.setup()
