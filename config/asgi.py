"""The ASGI application: static files, Django and the sockets, behind one gate."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "toadstool_config.settings")
django_application = get_asgi_application()

# These need the apps to be loaded.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from toadstool_config.gate import Gate  # noqa: E402
from toadstool_config.static_files import with_static_files  # noqa: E402
from toadstool_games.gatherings.live import sockets as gatherings  # noqa: E402
from toadstool_games.rooms.sockets import routing as rooms  # noqa: E402
from toadstool_games.rooms.sockets.long_polling import LongPolling  # noqa: E402

sockets = URLRouter([*gatherings.routes, *rooms.sockets.routes])
application = Gate(
    ProtocolTypeRouter({"http": with_static_files(django_application), "websocket": sockets}),
    polls=LongPolling(sockets),
)
