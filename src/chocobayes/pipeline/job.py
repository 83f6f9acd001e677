"""One job of a rule: call its script, and leave a receipt or say what went wrong."""

import gc
import runpy
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from chocobayes.pipeline.failures import explain
from chocobayes.pipeline.receipts import Receipt, checksums


class Job(NamedTuple):
    """Paths are relative to the working folder, as Snakemake gives them."""

    script: Path
    input: SimpleNamespace
    output: SimpleNamespace
    params: SimpleNamespace
    log: SimpleNamespace  # `text` and `receipt`
    folder: Path  # the project's

    def run(self) -> str | None:
        """Returns what went wrong, if anything did."""
        try:
            log = self.log.text.open("w", encoding="utf-8", errors="backslashreplace")
            with log, redirect_stdout(log), redirect_stderr(log):
                try:
                    self._call_script()
                except Exception as error:
                    print(explain(error) or traceback.format_exc())
                    raise
        except Exception as error:
            return explain(error) or (
                f"{self.script.stem} failed ({type(error).__name__}: {str(error)[:200]}). "
                f"This is a fault in chocobayes; the details are in {self.log.text}."
            )
        return None

    def _call_script(self) -> None:
        inputs = checksums(self.folder, _paths(self.input))
        load(self.script)(self.input, self.output, self.params)
        outputs = checksums(self.folder, _paths(self.output))
        Receipt(self.params.recipe, inputs, outputs).write(self.log.receipt)


@cache
def load(script: Path) -> Callable[..., None]:
    main = runpy.run_path(str(script))["main"]
    gc.freeze()  # modules are never garbage, so collections need not look at them
    return main


def _paths(named: SimpleNamespace) -> Iterator[Path]:
    for value in vars(named).values():
        yield from value if isinstance(value, list) else [value]
