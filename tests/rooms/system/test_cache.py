from types import SimpleNamespace

from toadstool_games.rooms.system import cache


def test_a_value_is_dropped_once_it_has_gone_unused_for_too_long(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(cache, "time", SimpleNamespace(monotonic=lambda: clock.now))
    kept = cache.LruCache(idle_seconds=10)
    kept.put("read", 1)
    kept.put("left", 2)
    clock.now = 8
    assert kept.get("read") == 1
    clock.now = 16
    kept.put("new", 3)
    assert [kept.get(key) for key in ("read", "left", "new")] == [1, None, 3]
