"""Run the workflow's scripts in processes that stay alive between jobs.

Importing pandas, scipy and matplotlib takes longer than most jobs do. Snakemake still decides
which jobs run and when; this only saves starting Python for each.
"""

import gc
import os
import runpy
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import loky

from chocobayes.errors import InputError

ENVIRONMENT = {
    # The arrays are too small for threads to help, and sums must not depend on the core count.
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "MPLBACKEND": "agg",
}


class Workers:
    def __init__(self, scripts: Path, cores: int) -> None:
        self._scripts = scripts
        self._count = min(cores, loky.cpu_count())
        self._starting = threading.Lock()
        self._pool: loky.ProcessPoolExecutor | None = None

    def run(self, name: str, log: Path, **arguments: Any) -> None:
        """Call `main` in the script of this name, with its output going to `log`."""
        script = self._scripts / f"{name}.py"
        with self._starting:
            if self._pool is None:
                self._pool = loky.ProcessPoolExecutor(
                    self._count, initializer=_prepare, initargs=(os.getpid(),), env=ENVIRONMENT
                )
                # The first job runs alone, so the other workers can import in the meantime.
                for _ in range(self._count - 1):
                    self._pool.submit(_load_all, self._scripts)
        self._pool.submit(_call, script, log, arguments).result()

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _prepare(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)  # a worker of a killed run must not write into the next one

    threading.Thread(target=watch, daemon=True).start()
    gc.set_threshold(50_000)  # at the default of 700, collecting takes a tenth of the time


@cache
def _load(script: Path) -> Any:
    main = runpy.run_path(str(script))["main"]
    gc.freeze()  # modules are never garbage
    return main


def _load_all(scripts: Path) -> None:
    for script in sorted(scripts.glob("*.py")):
        _load(script)


def _call(script: Path, log: Path, arguments: dict[str, Any]) -> None:
    with log.open("w", encoding="utf-8") as file, redirect_stdout(file), redirect_stderr(file):
        try:
            _load(script)(**arguments)
        except InputError as error:
            print(error)
            raise
        except Exception:
            traceback.print_exc()
            raise
