"""The sentences for failures that are no fault of the code, each with its cure."""

import errno

from chocobayes.errors import InputError

_FULL = "The disk is full: free some space and run again."
_REFUSED = (
    "{path} is open in another program, read-only or not yours: close it and run again, or copy "
    "the project to a folder of your own."
)
SENTENCES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: "{path} is larger than this system lets a file be: raise the limit and run again.",
    errno.EACCES: _REFUSED,
    errno.EPERM: _REFUSED,
    errno.EROFS: _REFUSED,
    errno.EBUSY: _REFUSED,
    errno.ENOENT: "{path} was moved or deleted during the run: run again.",
    errno.EEXIST: "{path} is a file where a folder is needed: move it and run again.",
    errno.ENOTDIR: "A file stands where the folder of {path} is needed: move it and run again.",
}
OUT_OF_MEMORY = "The machine ran out of memory: close other programs, or run with '--cores 1'."
NO_LOCKS = "This file system has no locks, so take care to start only one run at a time here."
BUSY = "Another run is already working in this folder. Wait for it to end."
NOTHING_TO_REPORT = "The results are incomplete or out of date: run without --report first."
NOT_CURRENT = (
    "The run ended, but its results are not current: run again, with '--forceall' if it recurs."
)
INPUTS_CHANGED = "The data or the config were changed during the run: run again."
INTERRUPTED = "The run was interrupted."
WORKER_DIED = (
    "A job was interrupted or killed. If you did not stop it, memory most likely ran out: "
    "run again, with '--cores 1' if it recurs."
)


def explain(error: BaseException | None) -> str | None:
    """Return the sentence for an error, or None if it is a fault in the code."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, OSError) and error.errno in SENTENCES:
        return SENTENCES[error.errno].format(path=error.filename or "A file in the project")
    return None
