"""The real settings, with a throwaway data directory and a third game.

With DATABASE_URL and REDIS_URL set, the same tests run on PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

os.environ["TOADSTOOL_DATA_DIR"] = tempfile.mkdtemp(prefix="toadstool-tests-")
atexit.register(shutil.rmtree, os.environ["TOADSTOOL_DATA_DIR"], ignore_errors=True)

from toadstool_config.settings import *  # noqa: E402, F403
from toadstool_config.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

INSTALLED_APPS = [*INSTALLED_APPS, "tests.third_game"]
RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A file, since the writer thread has a connection of its own.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"toadstool_test_{os.getpid()}"}
