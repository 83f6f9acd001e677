"""Keep two runs, or two jobs that publish, out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from chocobayes.errors import InputError
from chocobayes.pipeline import failures


@contextmanager
def locked(path: Path, *, wait: bool) -> Iterator[bool]:
    """Hold a lock, which the system frees however the process ends.

    Gives False, and holds nothing, on a file system that has no locks.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock is a file that a killed run would leave behind.
    lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(blocking=wait)
    except Timeout:
        raise InputError(failures.BUSY) from None
    except OSError as error:
        if failures.explain(error):
            raise
    try:
        yield lock.is_locked
    finally:
        lock.release()
