"""Toadstool beside boardgame.io: the same PostgreSQL, the same load client. See docs/performance.md."""
