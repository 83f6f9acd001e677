"""One run at a time in a project folder."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from chocobayes.errors import InputError
from chocobayes.pipeline import console, failures


def lock(path: Path) -> BaseFileLock | None:
    """Held while the returned object lives. The kernel frees it however the run ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock is a file that a killed run would leave behind.
    held = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise InputError(failures.BUSY) from None
    except OSError as error:
        if failures.explain(error):
            raise
        console.warn(failures.NO_LOCKS)
        return None
    return held
