"""Generated names, of which any is fit for any child."""

import secrets
from collections.abc import Collection

_FIRST = """Amber Bold Brave Bright Calm Cheery Clever Cosy Curious Dapper Daring Eager Friendly Gentle Grand
Happy Honest Jolly Keen Kind Lively Lucky Merry Mighty Misty Nimble Noble Plucky Proud Quick Silver Snowy
Starry Sunny Swift Wise""".split()  # noqa: SIM905
_SECOND = """Acorn Badger Bramble Cedar Clover Comet Dolphin Falcon Fern Finch Firefly Hare Hedgehog Heron
Juniper Koala Lark Lynx Maple Meadow Otter Owl Panda Penguin Puffin Rabbit River Robin Sparrow Squirrel
Swan Tiger Willow Wren""".split()  # noqa: SIM905

ALL = tuple(f"{first} {second}" for first in _FIRST for second in _SECOND)


def unused(taken: Collection[str]) -> str:
    """There are more names than a gathering can ever have members."""
    return secrets.choice([name for name in ALL if name not in taken])
