"""Run jobs in processes that stay alive between them.

Importing pandas, scipy and matplotlib takes longer than most jobs do. Snakemake still decides
which jobs run and when; this only saves starting Python for each.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import loky
from threadpoolctl import threadpool_limits

from chocobayes.project import failures
from chocobayes.project.job import Job, load

THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
ORPHAN_CHECK = 0.05  # seconds between a worker's looks at whether its run still lives
ALLOCATIONS_PER_COLLECTION = 50_000  # at Python's 700, collecting takes a tenth of the time


class Workers:
    """A worker starts only for a job that is due, or that finds all the others busy."""

    def __init__(self, cores: int) -> None:
        self._most = min(cores, loky.cpu_count())
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._freed = threading.Condition()

    def expect(self, first: Sequence[Path], later: Sequence[Path]) -> None:
        """Start a worker for each of the `first` scripts. Idle ones import the `later` scripts."""
        self._idle = [Worker(script, later) for script in first[: self._most]]
        self._all = list(self._idle)

    def run(self, job: Job) -> str | None:
        """Returns what went wrong, if anything did."""
        worker = self._take(job.script)
        try:
            return worker.run(job)
        finally:
            with self._freed:
                (self._idle.append if worker.is_alive() else self._all.remove)(worker)
                self._freed.notify()

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()

    def _take(self, script: Path) -> "Worker":
        with self._freed:
            self._freed.wait_for(lambda: self._idle or len(self._all) < self._most)
            if not self._idle:
                self._all.append(worker := Worker(script, []))
                return worker
            worker = max(self._idle, key=lambda idle: script in idle.scripts)
            self._idle.remove(worker)
            return worker


class Worker:
    def __init__(self, first: Path, later: Sequence[Path]) -> None:
        # A fork already has numpy, pydantic and Jinja from Snakemake, which saves a quarter of a
        # second. It is safe only on Linux, and before any other thread has started.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = loky.backend.get_context("fork" if can_fork else "loky")
        self.scripts = {first}
        self._connection, theirs = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(theirs, os.getpid(), first, list(later)), daemon=True
        )
        self._process.start()
        theirs.close()

    def run(self, job: Job) -> str | None:
        self.scripts.add(job.script)
        try:
            self._connection.send(job)
            return self._connection.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            return failures.worker_ended(job.script.stem, self._process.exitcode)

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        self._process.terminate()


def _serve(connection: Connection, parent: int, first: Path, later: list[Path]) -> None:
    _settle_in(parent)
    _import_ahead(first)
    with suppress(EOFError, ConnectionError):  # the run has ended
        while True:
            connection.send(connection.recv().run())
            while later and not connection.poll():
                _import_ahead(later.pop(0))


def _import_ahead(script: Path) -> None:
    with suppress(Exception):  # its job will meet the same fault, and report it
        load(script)


def _settle_in(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(ORPHAN_CHECK)
        os._exit(1)  # a worker of a killed run must not write into the next one

    threading.Thread(target=end_with_parent, daemon=True).start()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # end at once, with no traceback
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    # The arrays are too small for threads to help, and sums must not depend on the core count.
    threadpool_limits(1)  # for the libraries that are loaded, and the environment for the rest
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"), MPLBACKEND="agg")
