"""Have two workers ready by the time Snakemake is.

Snakemake takes most of a second to reach the Snakefile, on one core. `chocobayes run` spends that
time importing the libraries on another, once for both workers, and lends the workers to the run.
"""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chocobayes.pipeline import layout

LENT = "CHOCOBAYES_WORKERS"  # holds the file descriptors of the sockets that lead to them


@contextmanager
def lending_workers(drawing: bool) -> Iterator[dict[str, Any]]:
    """Gives the options of `subprocess.Popen` that hand the workers on, if they are worth it."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2 or not _looks_changed():
        yield {}
        return
    ours, theirs = zip(socket.socketpair(), socket.socketpair(), strict=True)
    command = os.getpid()
    if not (child := os.fork()):
        try:
            for end in theirs:
                end.close()
            _become_workers(*ours, command, drawing)
        finally:
            os._exit(0)  # never return into the command's own code
    for end in ours:
        end.close()
    numbers = [end.fileno() for end in theirs]
    try:
        yield {"pass_fds": numbers, "env": os.environ | {LENT: " ".join(map(str, numbers))}}
    finally:
        os.kill(child, signal.SIGKILL)  # it may still be importing; the second worker follows it
        os.waitpid(child, 0)
        for end in theirs:
            end.close()


def _looks_changed() -> bool:
    """A guess from dates, which spares a run with nothing to do. A wrong one only costs time."""
    try:
        made = layout.PLAN.stat().st_mtime
        sources = [*Path().glob("config.yaml"), *Path().glob("data/*"), *Path().glob("data/*/*")]
        return any(path.stat().st_mtime > made for path in sources)
    except OSError:
        return True


def _become_workers(
    first: socket.socket, second: socket.socket, command: int, drawing: bool
) -> None:
    from multiprocessing.connection import Connection

    from chocobayes.pipeline import serving

    serving.settle_in()
    for name in ("ingest", "analyse", "tabulate_answers", *["draw", "write_report"] * drawing):
        serving.import_ahead(layout.ROOT / f"workflow/scripts/{name}.py")
    elder = os.getpid()
    own, other, parent = (first, second, command) if os.fork() else (second, first, elder)
    other.close()
    serving.serve(Connection(own.detach()), parent, [])
