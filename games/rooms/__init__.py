"""The platform: the event store, the one write path, REST, WebSockets and the read-only admin."""
