"""One sentence for each failure that is no fault of the code."""

import errno
import re
import signal

from chocobayes.errors import InputError

_FULL = "The disk is full: free some space and run again."
_REFUSED = (
    "{path} is read-only, not yours or open in another program: mend that, or copy the project "
    "to a folder of your own."
)
SENTENCES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: "{path} is larger than this system lets a file be: raise the limit and run again.",
    errno.EACCES: _REFUSED,
    errno.EPERM: _REFUSED,
    errno.EROFS: _REFUSED,
    errno.ENOENT: "{path} was moved or deleted during the run: run again.",
    errno.EEXIST: "{path} is a file where a folder is needed: move it and run again.",
    errno.ENOTDIR: "A file stands where the folder of {path} is needed: move it and run again.",
}
OUT_OF_MEMORY = "The machine ran out of memory: close other programs, or run with '--cores 1'."
NO_LOCKS = "This file system has no locks, so take care to start only one run at a time here."
BUSY = "Another run is already working in this folder. Wait for it to end."
NOTHING_TO_REPORT = "The results are incomplete or out of date: run without --report first."
_PRINTED = re.compile(r"\[Errno (\d+)\] [^:\n]*(?:: '(.*?)')?")


def explain(error: BaseException) -> str | None:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, OSError):
        return _sentence(error.errno, error.filename)
    return None


def explain_log(log: str) -> str | None:
    """Snakemake writes files of its own, and prints a traceback when it cannot."""
    for number, path in _PRINTED.findall(log):
        # A missing file may be one that the user named, and Snakemake's own words say it better.
        if int(number) != errno.ENOENT and (sentence := _sentence(int(number), path)):
            return sentence
    return None


def worker_ended(script: str, exit_code: int | None = None) -> str:
    if exit_code == -signal.SIGINT:
        return "The run was interrupted."
    return (
        f"The process running {script} was killed, most likely for lack of memory: "
        "run again, with '--cores 1' if it recurs."
    )


def _sentence(number: int | None, path: object) -> str | None:
    return SENTENCES.get(number or 0, "").format(path=path or "a file in the project") or None
