from toadstool_config.settings import *  # noqa: F403
from toadstool_config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.conkers"]
