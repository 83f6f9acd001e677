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
IMPORT_TIME = 0.25  # seconds; so long is it worth waiting for a worker that has a job's imports
ORPHAN_CHECK = 0.05  # seconds between a worker's looks at whether its run still lives
ALLOCATIONS_PER_COLLECTION = 50_000  # at Python's 700, collecting takes a tenth of the time


class Workers:
    """A worker starts only for a job that is due, or that finds all the others busy."""

    def __init__(self, cores: int) -> None:
        self._most = min(cores, loky.cpu_count())
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._freed = threading.Condition()

    def expect(self, shares: Sequence[Sequence[Path]]) -> None:
        """Start a worker for each list of scripts, which it imports in order while idle."""
        self._all = [Worker(scripts) for scripts in shares[: self._most]]
        self._idle = list(self._all)

    def run(self, job: Job) -> str | None:
        """Returns what went wrong, if anything did."""
        worker = self._take(job.script)
        try:
            return worker.run(job)
        finally:
            with self._freed:
                (self._idle.append if worker.is_alive() else self._all.remove)(worker)
                self._freed.notify_all()

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()

    def _take(self, script: Path) -> "Worker":
        def knowing(workers: list[Worker]) -> list[Worker]:
            return [worker for worker in workers if script in worker.scripts]

        with self._freed:
            if knowing(self._all):
                self._freed.wait_for(lambda: knowing(self._idle), IMPORT_TIME)
            self._freed.wait_for(lambda: self._idle or len(self._all) < self._most)
            if not self._idle:
                self._all.append(worker := Worker([script]))
                return worker
            self._idle.remove(worker := (knowing(self._idle) or self._idle)[0])
            return worker


class Worker:
    def __init__(self, scripts: Sequence[Path]) -> None:
        # A fork already has numpy, pydantic and Jinja from Snakemake, which saves a quarter of a
        # second. It is safe only on Linux, and before any other thread has started.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = loky.backend.get_context("fork" if can_fork else "loky")
        self.scripts = set(scripts)
        self._connection, theirs = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(theirs, os.getpid(), list(scripts)), daemon=True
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


def _serve(connection: Connection, parent: int, ahead: list[Path]) -> None:
    _settle_in(parent)
    with suppress(EOFError, ConnectionError):  # the run has ended
        while True:
            while ahead and not connection.poll():
                with suppress(Exception):  # the script's job will meet the fault, and report it
                    load(ahead.pop(0))
            connection.send(connection.recv().run())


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
