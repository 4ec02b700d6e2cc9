"""The WebSocket door: who may connect, and what their frames ask for."""
