"""Run jobs in loky's reusable executor, whose processes stay alive between them.

Importing pandas, scipy and matplotlib takes longer than most jobs do. Snakemake still decides
which jobs run and when; this only saves starting Python for each.
"""

import gc
import os
import signal
import threading
import traceback
from concurrent.futures import Future, wait
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import loky

from chocobayes.pipeline import failures
from chocobayes.pipeline.stamps import stamp

# The arrays are too small for threads to help, and sums must not depend on the number of cores.
THREAD_COUNTS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
ENVIRONMENT = dict.fromkeys(THREAD_COUNTS, "1") | {"MPLBACKEND": "agg"}
NUDGE_SECONDS = 2
FIRST_WORKERS = 2  # as many as one product keeps busy


class Workers:
    """The worker processes of this process. None starts before it is asked for."""

    def __init__(self) -> None:
        self._executor: Any = None
        self._size = 0
        self._importing: list[Future[None]] = []
        self._resizing, self._nudging = threading.Lock(), threading.Lock()
        # Nothing is ever sent. The system closes our end however we die, and the workers see that.
        self._lifeline = loky.backend.get_context().Pipe(duplex=False)

    def grow(self, size: int) -> None:
        """Have this many workers, if there are fewer and the machine has the cores."""
        with self._resizing:
            if (size := min(size, loky.cpu_count())) > self._size:
                for future in self._importing:
                    self.result(future)
                self._size = size
                self._executor = loky.get_reusable_executor(
                    size,
                    timeout=None,
                    initializer=_settle_in,
                    initargs=self._lifeline[:1],
                    env=ENVIRONMENT,
                )

    def import_ahead(self) -> None:
        """Let one more worker import all that the jobs need, unless each has been asked to."""
        with self._resizing:
            if len(self._importing) < min(self._size, FIRST_WORKERS):
                self._importing.append(self._executor.submit(_import_ahead))

    def submit(self, job: str, log: Path, out: Path, *arguments: Any) -> Future[str | None]:
        """Start the function of this name in `jobs`. The result is what went wrong, or None."""
        return self._executor.submit(_attempt, job, log, out, *arguments)

    def result(self, future: Future[Any]) -> Any:
        """Wait for what was submitted, and return its result."""
        # Under Wine the executor can miss a wake-up and stall, until one more task is submitted.
        # Two at once would stall it again, so the waiting threads take turns.
        while not wait([future], NUDGE_SECONDS).done:
            if self._nudging.acquire(blocking=False):
                try:
                    self._executor.submit(int)
                    wait([future], NUDGE_SECONDS)
                finally:
                    self._nudging.release()
        return future.result()

    def stop(self) -> None:
        """End the workers, without waiting for what they are importing."""
        if self._executor:
            self._executor.shutdown(kill_workers=True)
        self._executor, self._size, self._importing = None, 0, []


WORKERS = Workers()


def _attempt(job: str, log: Path, out: Path, *arguments: Any) -> str | None:
    with (
        log.open("w", encoding="utf-8", errors="backslashreplace") as file,
        redirect_stdout(file),
        redirect_stderr(file),
    ):
        try:
            out.mkdir(exist_ok=True)
            getattr(import_module("chocobayes.pipeline.jobs"), job)(out, *arguments)
            stamp(out)
        except Exception as error:
            print(failures.explain(error) or traceback.format_exc())
            return failures.explain(error) or (
                f"{job} failed ({type(error).__name__}: {str(error)[:200]}). "
                f"This is a fault in chocobayes; the details are in {log}."
            )
    return None


def _import_ahead() -> None:
    with suppress(Exception):  # a job will meet the same fault, and report it
        from chocobayes.questions import registry

        import_module("chocobayes.pipeline.jobs")
        registry.functions("fit", "fit")
        for question in registry.NAMES:
            registry.part(question, "figure")
        import_module("chocobayes.report.page")
    gc.freeze()  # modules are never garbage, so collections need not look at them


def _settle_in(lifeline: Connection) -> None:
    def end_with_the_run() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)  # a worker of a killed run must not write into the next one

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # end at once, with no traceback
    threading.Thread(target=end_with_the_run, daemon=True).start()
