"""Admin pages for a game's content that lose nobody's work. It imports no other part of Toadstool."""
