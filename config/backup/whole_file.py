"""A new file that appears only once it is whole and on the disk. Only its owner can read it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

_PRIVATE = 0o600


@contextmanager
def create(path: Path) -> Iterator[IO[bytes]]:
    with _draft(path) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    if hasattr(os, "O_DIRECTORY"):  # Windows cannot open a folder
        with _opened(path.parent) as folder:
            os.fsync(folder)  # or a power cut could lose its name


def _draft(path: Path) -> AbstractContextManager[IO[bytes]]:
    try:
        descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, _PRIVATE)
    except (AttributeError, OSError):  # macOS, Windows and network file systems have no nameless files
        return _named_draft(path)
    return _nameless_draft(descriptor, path)


@contextmanager
def _nameless_draft(descriptor: int, path: Path) -> Iterator[IO[bytes]]:
    """However the process ends, the kernel removes it."""
    with os.fdopen(descriptor, "wb") as file, _opened(path.parent) as folder:
        yield file
        os.link(f"/proc/self/fd/{descriptor}", path.name, dst_dir_fd=folder)


@contextmanager
def _named_draft(path: Path) -> Iterator[IO[bytes]]:
    """SIGKILL can leave this one behind, so it is in plain sight and says what it is."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, _PRIVATE)) as file:
            yield file
        draft.rename(path)  # after closing, as Windows renames no open file
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
