"""One run of the workflow on a project folder, from reading the Snakefile to the last word."""

import json
import os
import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar

from chocobayes.errors import InputError
from chocobayes.ingest.listing import checksum
from chocobayes.pipeline import console, failures, layout
from chocobayes.pipeline.lock import locked
from chocobayes.pipeline.project import BRIEF, Project
from chocobayes.pipeline.publish import publish
from chocobayes.pipeline.workers import FIRST_WORKERS, WORKERS

JOBS_A_WORKER = 5  # fewer would not repay a further worker's imports


class Run:
    """Runs the jobs that Snakemake chooses, and tells the user how it went.

    `overrides` is Snakemake's config. A job on a cluster node makes a Run too, but Snakemake calls
    `start`, `finish` and `fail` only on the main one. Our words go to the process's own stderr,
    since `chocobayes run` holds back what is written to `sys.stderr`.
    """

    instances: ClassVar[list["Run"]] = []  # of this process, for `chocobayes run` to check

    def __init__(self, folder: Path, overrides: Mapping[str, Any]) -> None:
        self.instances.append(self)
        self.working_folder = Path.cwd()  # which Snakemake enters for --directory, and leaves again
        self.folder, self._overrides = folder, deepcopy(overrides)
        self.targets: dict[str, bool] = {}  # those asked for, and whether each was current then
        self._has_finished = self.has_explained = False
        self._problems: list[str] | None = None  # a list once there is a handler to show them
        self._held = ExitStack()  # the folder's lock, until the process ends
        self._problems_file = folder / layout.WORK / "problems.txt"
        with self._stopping_on_failure():
            self.project = Project(folder, overrides)

    def ask_for(self, target: str) -> bool:
        """Note that this run has to end with a target current, and say whether it is already."""
        if target not in self.targets:
            self.targets[target] = self.project.is_current(target)
        return self.targets[target]

    def start(self) -> None:
        """Take the folder's lock, or stop if another run has it."""
        self._problems = []
        with self._stopping_on_failure():
            if not self._held.enter_context(locked(self.folder / layout.WORK / "lock", wait=False)):
                console.say([failures.NO_LOCKS], sys.__stderr__)
            self._problems_file.unlink(missing_ok=True)

    def call(self, job: str, cores: int, log: Path, out: Path, *arguments: Any) -> bool:
        """Run a function of `jobs` in a worker, and return whether it succeeded."""
        with self._noting_failure():
            _undate(self.folder / layout.WORK)
            if job in ("ingest", "write_primer"):
                # These need little, so one worker does them while the other gets ready to fit.
                WORKERS.grow(min(cores, FIRST_WORKERS))
                WORKERS.import_ahead()
                future = WORKERS.submit(job, log, out, *arguments)
                WORKERS.import_ahead()
            else:
                WORKERS.grow(min(cores, self._workers_wanted))
                future = WORKERS.submit(job, log, out, *arguments)
            if problem := WORKERS.result(future):
                raise InputError(problem)
            return True
        return False

    def publish(self, target: str) -> bool:
        """Put all that is built and current into results/, and return whether that succeeded."""
        project, is_primer = self.project, target == "primer"
        with self._noting_failure(), locked(self.folder / layout.WORK / "publishing", wait=True):
            _undate(self.folder / layout.WORK)
            built = filter(project.is_built, project.folders(target if is_primer else "figures"))
            inputs = [self.folder / name for name in project.files]
            note = publish(project.results, project.files_in(built), inputs, keep_others=is_primer)
            if note:
                console.say([note], sys.__stderr__)
            files = project.files_in(project.folders(target))
            receipt = {name: checksum(path) for name, path in files.items()}
            (self.folder / project.receipt(target)).write_text(json.dumps(receipt))
            if not is_primer:
                project.prune()
            return True
        return False

    def finish(self) -> None:
        """Show the answers, or exit with an error if a target that was asked for is not current."""
        if self._has_finished:
            return
        self._has_finished = True
        WORKERS.stop()
        with self._stopping_on_failure():
            if self.targets and self._inputs_changed():
                raise InputError(failures.INPUTS_CHANGED)
            if not all(map(self.project.is_current, self.targets)):
                raise InputError(failures.NOT_CURRENT)
            pages = [layout.PRIMER] if "primer" in self.targets else []
            if self.targets.keys() - {"primer"}:
                pages.append(layout.table("summary"))
            if self.report:
                pages.append(layout.REPORT)
                brief = self.folder / self.project.report / BRIEF
                console.say(["", brief.read_text("utf-8")], sys.stdout)
            results = self.project.results.resolve()
            console.say([f"{Path(p).stem.title()}: {results / p}" for p in pages], sys.stdout)

    def fail(self) -> None:
        """Say why the run failed, if that is known."""
        WORKERS.stop()
        problems = list(self._problems or [])
        with suppress(OSError):
            problems += self._problems_file.read_text("utf-8").splitlines()
        with suppress(InputError, OSError):
            if self._inputs_changed():
                problems = [failures.INPUTS_CHANGED]
        if problems:
            self.explain(*problems)

    def explain(self, *problems: str) -> None:
        """Say why the run stops, and that any report on disk is not its work."""
        self.has_explained = True
        report = self.folder / layout.RESULTS / layout.REPORT
        earlier = [f"{report.as_posix()} is from an earlier run."] if report.exists() else []
        console.say([console.STOPPED, *dict.fromkeys(problems), *earlier, ""], sys.__stderr__)

    @property
    def report(self) -> Path | None:
        """The report, if this run was asked for it."""
        is_asked = self.targets.keys() & {"all", "figures"}
        return self.working_folder / self.project.results / layout.REPORT if is_asked else None

    @cached_property
    def _workers_wanted(self) -> int:
        folders = {name for target in self.targets for name in self.project.folders(target)}
        due = [name for name in folders if not self.project.is_built(name)]
        return max(FIRST_WORKERS, len(due) // JOBS_A_WORKER)

    def _inputs_changed(self) -> bool:
        return Project(self.folder, self._overrides).data != self.project.data

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError, BrokenExecutor) as error:
            died = isinstance(error, BrokenExecutor)
            problem = failures.WORKER_DIED if died else failures.explain(error) or str(error)
            if self._problems is not None:
                self._problems.append(problem)
                return
            self.explain(problem)
            # A node's console is a file that nobody reads, so leave word for the main run.
            with suppress(OSError), self._problems_file.open("ab") as file:
                file.write(f"{problem}\n".encode(errors="replace"))

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            self.explain(failures.explain(error) or str(error))
            sys.exit(1)


@cache
def _undate(work: Path) -> None:
    """Snakemake fails a job whose input is dated after its output, as one from a zip may be."""
    for path in (*work.glob("*/*"), *work.glob("*/*/.snakemake_timestamp")):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime > time.time():
                os.utime(path)
