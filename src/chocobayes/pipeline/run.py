"""One run of the workflow on a project folder, from reading the Snakefile to the last word."""

import os
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from chocobayes.errors import InputError
from chocobayes.ingest.listing import list_inputs
from chocobayes.pipeline import console, failures, layout, stale
from chocobayes.pipeline.job import Job
from chocobayes.pipeline.recipes import Recipes
from chocobayes.questions.figures import formats

if TYPE_CHECKING:
    from chocobayes.pipeline.workers import Workers

CASES = "primer.yaml"
# What the first two workers import ahead. While one reads the data, the other gets ready to fit
# and draw, and need never import pandas.
SHARES = (
    ("ingest", "tabulate_packs", "combine", "tabulate_answers", "draw", "write_report"),
    ("analyse", "draw"),
)
# Most jobs are unknown until `ingest` has run. These nearly always come with a rule that is due.
IMPLIED = {"ingest": ("analyse", "tabulate_packs", "tabulate_answers"), "write_report": ("draw",)}


class Run:
    """Making one writes nothing, so neither does a dry run.

    `root` holds the Snakefile, and `overrides` is Snakemake's config. A job on a cluster node
    reads the Snakefile too; it is not the `main` run, and leaves the folder to the one that is.
    """

    def __init__(
        self, root: Path, folder: Path, overrides: Mapping[str, Any], cores: int, main: bool
    ) -> None:
        self._scripts, self.folder = root / "workflow/scripts", folder
        self._cores, self._main = cores, main
        self._starting = threading.Lock()
        self._workers: Workers | None = None
        self._problems: list[str] | None = None  # a list once there is a handler to show them
        with self._stopping_on_failure():
            inputs = list_inputs(overrides, folder)
            self.custom = inputs.config.custom
            # The user's own keys bear on nothing of ours.
            self.config = inputs.config.model_copy(update={"custom": {}})
            self.inputs = inputs.model_copy(update={"config": self.config})
            self.cases = folder / CASES if (folder / CASES).exists() else root / CASES
            self.recipes = Recipes.of(self.inputs, self.cases.read_bytes(), root / "workflow")
            self.formats = formats(self.config)
            if main:
                console.show_up_to_date(self._pages(self._found))

    def has_stale_results(self) -> bool:
        return self._main and (layout.PLAN not in self._found.current or bool(self._found.stale))

    def has_stale_primer(self) -> bool:
        return self._main and layout.PRIMER not in self._found.current

    def refuse_to_report_if_stale(self) -> None:
        if self.has_stale_results():
            console.show_problems([failures.NOTHING_TO_REPORT])
            sys.exit(1)

    def start(self, due: Collection[str]) -> None:
        """`due` names the rules known to have a job on this machine."""
        self._problems = []
        coming = {*due, *(script for rule in due for script in IMPLIED.get(rule, ()))}
        shares = [[self._script(name) for name in share if name in coming] for share in SHARES]
        with self._stopping_on_failure():
            self._begin().expect([share for share in shares if share])

    def call(self, script: str, input: Any, output: Any, params: Any, log: Any) -> bool:
        """Run a job, given as Snakemake's named lists. Returns whether it succeeded."""
        named = _paths(input), _paths(output), SimpleNamespace(**params), _paths(log)
        job = Job(self._script(script), *named, self.folder)
        succeeded = self._attempt(lambda: self._begin().run(job))
        return succeeded and self._attempt(lambda: _undate(map(Path, input)))

    def sweep(self) -> bool:
        """Remove what is stale, now that there are new data to make it from."""
        return self._attempt(lambda: stale.sweep(self.folder, self.recipes, self.formats))

    def finish(self) -> None:
        self._begin().stop()
        self._found = self._survey()
        console.show_results(self._pages(self._found))

    def fail(self) -> None:
        self._begin().stop()
        problems = list(self._problems or [])
        with suppress(OSError):
            problems += (self.folder / layout.PROBLEMS).read_text("utf-8").splitlines()
        report = self._report()
        if problems:
            console.show_problems(problems, report)
        elif report and layout.REPORT not in self._survey().current:
            console.warn(f"{report} is from an earlier run.")

    def _begin(self) -> "Workers":
        """The first job calls this too, since Snakemake ignores a module's `onstart`."""
        # A run with nothing to do need not wait for these imports.
        from chocobayes.pipeline.lock import lock
        from chocobayes.pipeline.workers import Workers

        with self._starting:
            if self._workers is None:
                if self._main:
                    self._lock = lock(self.folder / layout.LOCK)
                    (self.folder / layout.PROBLEMS).unlink(missing_ok=True)
                self._workers = Workers(self._cores)
            return self._workers

    def _attempt(self, step: Callable[[], str | None]) -> bool:
        try:
            problem = step()
        except (InputError, OSError) as error:
            problem = failures.explain(error) or str(error)
        if problem:
            self._tell(problem)
        return not problem

    def _tell(self, problem: str) -> None:
        if self._problems is not None:
            self._problems.append(problem)
            return
        console.show_problems([problem], self._report())
        # A node's console is a file that nobody reads, so leave word for the main run.
        with suppress(OSError), (self.folder / layout.PROBLEMS).open("ab") as file:
            file.write(f"{problem}\n".encode(errors="replace"))

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            console.show_problems([failures.explain(error) or str(error)], self._report())
            sys.exit(1)

    @cached_property
    def _found(self) -> stale.Survey:
        """The results as the run found them."""
        return self._survey()

    def _survey(self) -> stale.Survey:
        return stale.survey(self.folder, self.recipes, self.formats)

    def _pages(self, survey: stale.Survey) -> list[Path]:
        return [self.folder.resolve() / page for page in console.PAGES if page in survey.current]

    def _report(self) -> Path | None:
        return self.folder / layout.REPORT if (self.folder / layout.REPORT).exists() else None

    def _script(self, name: str) -> Path:
        return self._scripts / f"{name}.py"


def _undate(inputs: Iterable[Path]) -> None:
    """Snakemake fails a job whose input is dated after its output, as one from a zip may be."""
    for path in inputs:
        if path.stat().st_mtime > time.time():
            os.utime(path)


def _paths(named: Any) -> SimpleNamespace:
    """Unnamed files only steer Snakemake, and are no business of the script's."""
    return SimpleNamespace(
        **{
            name: Path(value) if isinstance(value, str) else list(map(Path, value))
            for name, value in named.items()
        }
    )
