import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from toadstool_games.rooms.models import Player
from toadstool_games.rooms.system import groups


class Staff(Client):
    def do(self, path, **fields):
        """Confirm an action, such as "room/ID/hide/"."""
        reply = self.post(f"/admin/rooms/{path}", {"reason": "offensive", "term": "a day", **fields})
        assert reply.status_code == 302, reply.text

    def to_player(self, called, action, **fields):
        self.do(f"player/{Player.objects.get(name=called).id}/{action}/", **fields)


@pytest.fixture
def member_of(database):
    groups.ship()

    def hire(group):
        user = User.objects.create_user(group.lower(), is_staff=True)
        user.groups.add(Group.objects.get(name=group))
        client = Staff()
        client.force_login(user)
        return client

    return hire


@pytest.fixture
def moderator(member_of):
    return member_of("Moderators")


@pytest.fixture
def room(ann, bob):
    room = ann.create("festival")
    bob.join(room)
    return room
