"""A new file that appears only once it is whole and on the disk. Only its owner can read it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

_PRIVATE = 0o600


@contextmanager
def create(path: Path) -> Iterator[IO[bytes]]:
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        with _draft(folder, path) as descriptor, os.fdopen(descriptor, "wb", closefd=False) as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        os.fsync(folder)  # or a power cut could lose its name
    finally:
        os.close(folder)


def _draft(folder: int, path: Path) -> AbstractContextManager[int]:
    try:
        descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, _PRIVATE)
    except (AttributeError, OSError):  # macOS and network file systems have no nameless files
        return _named_draft(path)
    return _nameless_draft(descriptor, folder, path)


@contextmanager
def _nameless_draft(descriptor: int, folder: int, path: Path) -> Iterator[int]:
    """However the process ends, the kernel removes it."""
    try:
        yield descriptor
        os.link(f"/proc/self/fd/{descriptor}", path.name, dst_dir_fd=folder)
    finally:
        os.close(descriptor)


@contextmanager
def _named_draft(path: Path) -> Iterator[int]:
    """SIGKILL can leave this one behind, so it is in plain sight and says what it is."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    descriptor = os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, _PRIVATE)
    try:
        yield descriptor
        draft.rename(path)
    finally:
        os.close(descriptor)
        draft.unlink(missing_ok=True)
