"""Toadstool beside boardgame.io and Colyseus, under one load client. See docs/performance.md."""
