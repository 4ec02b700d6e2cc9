"""`toadstool simulate`: bots play a game many times, with no server. Start at command.py."""

import sys

CAN_FORK = sys.platform == "linux"
