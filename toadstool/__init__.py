"""All that a game or a bot imports. Only `server` needs Django.

A game is written with `rules`, `game` and `parts`, and tested with `testing`. A bot uses `client`.
"""
