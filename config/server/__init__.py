"""Running the application: the listening socket, the two ASGI servers, and the supervisor."""
