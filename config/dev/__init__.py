"""`toadstool dev`: one page on which an author plays every seat of their game.

A game here is a Script, which is a list of inputs. The server process keeps the scripts and never imports the
game. A worker process replays them, and is replaced whenever a file is saved.
"""
