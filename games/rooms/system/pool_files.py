"""Gives a pure function in the pool a large file, without sending it there. It imports no Django."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


def reading(path: Path, function: Callable[..., T], *arguments: Any) -> T:
    with path.open("rb") as file:
        return function(file, *arguments)
