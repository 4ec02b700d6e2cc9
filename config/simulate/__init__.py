"""`toadstool simulate`: bots play a game many times, with no server. Start at command.py."""
