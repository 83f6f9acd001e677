"""Run jobs in processes that stay alive between them.

Importing pandas, scipy and matplotlib takes longer than most jobs do. Snakemake still decides
which jobs run and when; this only saves starting Python for each.
"""

import os
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Self

import loky

from chocobayes.pipeline import failures
from chocobayes.pipeline.head_start import LENT
from chocobayes.pipeline.job import Job
from chocobayes.pipeline.serving import serve

IMPORT_TIME = 0.25  # seconds; so long is it worth waiting for a worker that has a job's imports


class Workers:
    """A worker starts only for a job that is due, or that finds all the others busy."""

    def __init__(self, cores: int) -> None:
        self._most = min(cores, loky.cpu_count())
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._freed = threading.Condition()

    def expect(self, shares: Sequence[Sequence[Path]]) -> None:
        """Take the workers that were lent, or else start one to import each list of scripts."""
        lent = [Connection(int(number)) for number in os.environ.pop(LENT, "").split()]
        imported = {script for share in shares for script in share}
        self._all = [Worker(connection, set(imported)) for connection in lent[: self._most]]
        self._all = self._all or [Worker.start(share) for share in shares[: self._most]]
        self._idle = list(self._all)

    def run(self, job: Job) -> str | None:
        """Returns what went wrong, if anything did."""
        worker = self._take(job.script)
        try:
            return worker.run(job)
        finally:
            with self._freed:
                (self._all.remove if worker.connection.closed else self._idle.append)(worker)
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
                self._all.append(worker := Worker.start([script]))
                return worker
            self._idle.remove(worker := (knowing(self._idle) or self._idle)[0])
            return worker


@dataclass(eq=False)
class Worker:
    connection: Connection
    scripts: set[Path]  # that it has imported, or is about to
    process: BaseProcess | None = None  # None for one that was lent

    @classmethod
    def start(cls, scripts: Sequence[Path]) -> Self:
        # A fork already has numpy, pydantic and Jinja from Snakemake, which saves a quarter of a
        # second. It is safe only on Linux, and before any other thread has started.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = loky.backend.get_context("fork" if can_fork else "loky")
        ours, theirs = context.Pipe()
        arguments = theirs, os.getpid(), list(scripts)
        (process := context.Process(target=serve, args=arguments, daemon=True)).start()
        theirs.close()
        return cls(ours, set(scripts), process)

    def run(self, job: Job) -> str | None:
        self.scripts.add(job.script)
        try:
            self.connection.send(job)
            return self.connection.recv()
        except (EOFError, ConnectionError):
            self.connection.close()
            if not self.process:
                return failures.worker_ended(job.script.stem)
            self.process.join()
            return failures.worker_ended(job.script.stem, self.process.exitcode)

    def stop(self) -> None:
        self.connection.close()
        if self.process:
            self.process.terminate()
