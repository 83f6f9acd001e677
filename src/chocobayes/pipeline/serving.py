"""A worker's own side: import, then run each job that comes down the connection."""

import gc
import os
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from threadpoolctl import threadpool_limits

from chocobayes.pipeline.job import load

THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
ORPHAN_CHECK = 0.05  # seconds between a worker's looks at whether its run still lives
ALLOCATIONS_PER_COLLECTION = 50_000  # at Python's 700, collecting takes a tenth of the time


def serve(connection: Connection, parent: int, ahead: list[Path]) -> None:
    """`ahead` are scripts to import while no job is waiting."""
    settle_in()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with suppress(EOFError, ConnectionError):  # the run has ended
        while True:
            while ahead and not connection.poll():
                import_ahead(ahead.pop(0))
            connection.send(connection.recv().run())


def import_ahead(script: Path) -> None:
    with suppress(Exception):  # the script's job will meet the same fault, and report it
        load(script)


def settle_in() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # end at once, with no traceback
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    # The arrays are too small for threads to help, and sums must not depend on the core count.
    threadpool_limits(1)  # for the libraries that are loaded, and the environment for the rest
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"), MPLBACKEND="agg")


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(ORPHAN_CHECK)
    os._exit(1)  # a worker of a killed run must not write into the next one
