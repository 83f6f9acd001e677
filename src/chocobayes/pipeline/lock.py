"""Keep two runs, or two jobs that publish, out of each other's way."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from chocobayes.errors import InputError
from chocobayes.pipeline import failures


def lock(path: Path, *, wait: bool) -> BaseFileLock | None:
    """Take a lock, which the system frees however the process ends.

    Returns None on a file system that has no locks.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock is a file that a killed run would leave behind.
    held = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        held.acquire(blocking=wait)
    except Timeout:
        raise InputError(failures.BUSY) from None
    except OSError as error:
        if failures.explain(error):
            raise
        return None
    return held
