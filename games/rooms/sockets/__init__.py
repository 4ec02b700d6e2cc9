"""The WebSocket door, and long polling through it: who may connect, and what their frames ask for."""
