"""Members of the shipped groups, who are not superusers."""

import re
import uuid

import httpx


def hire(server, group):
    """A username and password."""
    username, password = f"{group}-{uuid.uuid4().hex[:8]}".lower(), uuid.uuid4().hex
    code = (
        "from django.contrib.auth.models import Group, User; "
        f"user = User.objects.create_user({username!r}, password={password!r}, is_staff=True); "
        f"user.groups.add(Group.objects.get(name={group!r}))"
    )
    server.manage("shell", "-c", code)
    return username, password


class Moderator:
    """Uses a running server's admin, as its forms do."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=f"{server.url}/admin/", verify=False, timeout=60)
        username, password = hire(server, "Moderators")
        self.http.get("login/")
        self._post("login/", username=username, password=password)

    def do(self, path, **fields):
        self._post(f"rooms/{path}/", reason="offensive", **fields)

    def find(self, name):
        return re.search(
            r"rooms/(player/\d+)/change", self.http.get("rooms/player/", params={"q": name}).text
        )[1]

    def _post(self, path, **fields):
        reply = self.http.post(path, data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields})
        assert reply.status_code == 302, reply.text
