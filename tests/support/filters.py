"""Real nginx, as a network that passes only plain HTTP."""

import signal
import socket
from contextlib import suppress

from tests.support.bot import Bot
from tests.support.services import Service, program

# What becomes of a WebSocket.
STRIPPED = ""  # nginx passes no Upgrade header unless it is told to
SWALLOWED = "location /ws/ {{ proxy_pass http://127.0.0.1:{silent}; proxy_read_timeout 1h; }}"
PASSED = """location /ws/ {{
    proxy_pass http://site; proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
    proxy_set_header Host $http_host;
}}"""


class HttpOnly(Service):
    """It buffers replies, cuts a request that is silent for 30 s, and takes its servers in turn."""

    def __init__(self, *servers, sockets=STRIPPED):
        super().__init__()
        self.servers, self.sockets = servers, sockets
        self._silent = socket.create_server(("127.0.0.1", 0))  # it never accepts

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def guest(self, name="Guest"):
        return Bot(name, self.url)

    def stranger(self):
        return Bot(url=self.url)

    def let_sockets_through(self):
        """A reload, so no request is cut."""
        self.sockets = PASSED
        self._configure()
        self.process.send_signal(signal.SIGHUP)

    def close(self):
        super().close()
        self._silent.close()

    def _configure(self):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; pid pid; events {{}}
            http {{
                access_log off; proxy_max_temp_file_size 0;
                {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                upstream site {{ {"".join(f"server 127.0.0.1:{each.port};" for each in self.servers)} }}
                server {{
                    listen 127.0.0.1:{self.port};
                    proxy_set_header Host $http_host; proxy_buffering on; proxy_read_timeout 30s;
                    location / {{ proxy_pass http://site; }}
                    {self.sockets.format(silent=self._silent.getsockname()[1])}
                }}
            }}
        """)

    def _command(self):
        self._configure()
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
