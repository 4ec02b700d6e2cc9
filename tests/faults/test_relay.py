import asyncio

from channels.layers import InMemoryChannelLayer

from toadstool_games.rooms.pubsub import relay
from toadstool_games.rooms.pubsub.notices import DetailsChanged


async def keep_sending(sender, until):
    async with asyncio.timeout(30):
        while not until():
            sender.send(DetailsChanged(["room"]))
            await asyncio.sleep(0.01)


def test_a_subscription_that_dies_in_silence_is_replaced(monkeypatch):
    """As when a firewall forgets a connection: publishing works, no call fails, and nothing arrives."""
    monkeypatch.setattr(relay, "ECHO_SECONDS", 0.2)
    monkeypatch.setattr(relay.site, "name", lambda: "site")

    async def scenario():
        layer = InMemoryChannelLayer()
        worker = relay.Relay(layer, print)
        await keep_sending(worker, until=lambda: layer.groups)
        layer.groups.clear()
        await keep_sending(worker, until=lambda: not worker.healthy)
        await keep_sending(worker, until=lambda: worker.healthy)
        assert list(layer.groups) == [f"site.{relay.EVERYONE}"]

    asyncio.run(scenario())
