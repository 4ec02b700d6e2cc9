"""A gathering, as its host drives it."""

import csv
import io
import zipfile

from tests.spilled.support import CLASSIC
from tests.support.bot import ok
from tests.support.sockets import Socket

PUZZLE = {"game": "spilled", "options": {"puzzle": CLASSIC}}
DIP = {"type": "dip"}


class Party:
    def __init__(self, guest, *names, **options):
        self.guest, self.host = guest, guest("Host")
        made = ok(self.host.post("gatherings", {"title": "Friday", **options}))
        self.id, self.code, self.path = made["id"], made["code"], f"gatherings/{made['id']}"
        self.players = [self.admit(name) for name in names]

    def admit(self, name):
        return self.join(self.guest(name))

    def join(self, player):
        assert ok(self.knock(player, "join")) == {"id": self.id}
        return player

    def let_in(self, name):
        """A newcomer in mid-round."""
        player = self.admit(name)
        ok(self.post(f"members/{self.member(player)}/admit"))
        return player

    def knock(self, player, route="knock"):
        return player.post(f"gatherings/{route}", {"code": self.code})

    def post(self, route, body=None, by=None):
        return (by or self.host).post(f"{self.path}/{route}", body)

    def get(self, route, by=None):
        return (by or self.host).get(f"{self.path}/{route}")

    def start(self, game="dip", table_size=1, **plan):
        number = self.view()["round"] + 1
        return ok(self.post("rounds", {"game": game, "table_size": table_size, "round": number, **plan}))

    def end(self):
        return ok(self.post(f"rounds/{self.view()['round']}/end"))

    def view(self, by=None):
        return ok((by or self.host).get(self.path))

    def room(self, player):
        return self.view(player)["room"]

    def member(self, player):
        return self.view(player)["you"]["member"]

    def points(self):
        return {row["name"]: row["points"] for row in self.view()["standings"]}

    def groups(self):
        return sorted(sorted(table["members"]) for table in self.view()["tables"])

    def win_dip(self, player):
        room = self.room(player)
        while player.play(room, DIP)["state"]["status"] == "playing":
            pass

    def socket(self, player, query=""):
        return Socket(f"{player.url}/ws/v1/{self.path}{query}", player.token)

    def results(self):
        return list(csv.DictReader(self.get("results.csv").content.decode("utf-8-sig").splitlines()))

    def audited(self):
        return ok(self.host.http.post("gatherings/audits", content=self.archive()))

    def archive(self):
        return self.get("archive.zip").raise_for_status().content


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, compression=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def until(socket, check):
    """The first `place` or `gathering` that passes."""
    while True:
        frame = socket.next("place", "gathering")
        if check(found := frame[frame["type"]]):
            return found
