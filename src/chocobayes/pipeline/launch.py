"""Run Snakemake in this process, showing progress and answers in place of its job log.

So killing the command kills the run, and nothing is left that holds the folder's lock.
"""

import io
import logging
import sys
from contextlib import chdir, nullcontext, redirect_stderr
from pathlib import Path

from chocobayes.pipeline import console, failures, layout
from chocobayes.pipeline.workers import FIRST_WORKERS, WORKERS

PROGRESS_LINES = 5  # where the console is a file


class Events(logging.Handler):
    """Follows the events that Snakemake logs, as its interface for logger plugins defines them."""

    def __init__(self, show_progress: bool) -> None:
        super().__init__()
        self._show_progress = show_progress
        self.has_started = False
        self.problem: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        """Note the start of a run and the cause of an error, and show progress."""
        if isinstance(sys.exception(), KeyboardInterrupt):  # Snakemake is handling Ctrl-C
            self.problem = failures.INTERRUPTED
        match vars(record):
            case {"event": "workflow_started"}:
                self.has_started = True
            case {"event": "progress", "done": done, "total": total} if self._show_progress:
                _progress(done, total)
            # Snakemake's own words are better for a missing file, which the user may have named.
            case {"event": "error"} if not isinstance(sys.exception(), FileNotFoundError):
                self.problem = self.problem or failures.explain(sys.exception())


def launch(arguments: list[str]) -> tuple[int, Path | None]:
    """Run the workflow with Snakemake's arguments. Returns the exit status, and any report made."""
    if set(arguments) <= {"all", "tables", "figures"} and _looks_changed():
        WORKERS.grow(FIRST_WORKERS)
        WORKERS.import_ahead()  # on a second core, while Snakemake starts
    from snakemake.cli import args_to_api, parse_args

    from chocobayes.pipeline.run import Run

    # Named, or a `default` or `profiles` folder of the user's would take its place.
    ours = ["--cores", "all", "--workflow-profile", str(layout.ROOT / "profiles/default")]
    ours += ["--snakefile", layout.SNAKEFILE]
    is_quiet, log = "--verbose" not in arguments, io.StringIO()
    logging.getLogger("snakemake").addHandler(events := Events(is_quiet))
    try:
        with redirect_stderr(log) if is_quiet else nullcontext():
            parser, options = parse_args(ours + _with_our_slurm(arguments))
            if options.executor in (None, "local"):
                options.max_jobs_per_timespan = None  # a limit that is there to protect clusters
            succeeded = args_to_api(options, parser)
        has_run = succeeded and events.has_started and not options.dryrun
        for run in Run.instances:
            with chdir(run.working_folder):
                # Snakemake calls no handler when it finds nothing to do, nor any of a module's.
                if has_run:
                    run.finish()
                elif options.report and not run.ask_for("all"):
                    events.problem = failures.NOTHING_TO_REPORT
        if has_run:
            return 0, next((run.report for run in Run.instances if run.report), None)
        status = int(not succeeded)
    except SystemExit as stop:
        is_message = isinstance(stop.code, str)
        status = 1 if is_message else int(stop.code or 0)
        events.problem = str(stop.code) if is_message else None
    except Exception as error:  # such as an option's value that Snakemake cannot use
        status, events.problem = 1, failures.explain(error) or str(error)
    finally:
        WORKERS.stop()
    if not any(run.has_explained for run in Run.instances):
        is_known = status and events.problem
        sys.stderr.write(f"{console.STOPPED}\n{events.problem}\n" if is_known else log.getvalue())
    return status, None


def _looks_changed() -> bool:
    """Guess from dates whether there is work to do. A wrong guess only costs time."""
    try:
        made = Path(layout.WORK, "publish").stat().st_mtime
        sources = [*Path().glob("config.yaml"), *Path().glob("data/*"), *Path().glob("data/*/*")]
        return any(path.stat().st_mtime > made for path in sources)
    except OSError:
        return True


def _with_our_slurm(arguments: list[str]) -> list[str]:
    """Let `--profile slurm` mean ours, unless the user has a profile in a folder of that name."""
    if any(Path("slurm").glob("config*.yaml")):
        return arguments
    ours = str(layout.ROOT / "profiles/slurm")
    joined = [f"--profile={ours}" if word == "--profile=slurm" else word for word in arguments]
    pairs = zip(["", *joined], joined, strict=False)
    return [ours if pair == ("--profile", "slurm") else pair[1] for pair in pairs]


def _progress(done: int, total: int) -> None:
    """Show one line that rewrites itself on a terminal, and a few lines in a file."""
    line, stream = f"{done} of {total} steps done", sys.__stderr__
    if stream and stream.isatty():
        print(line, end="\r" if done < total else "\n", file=stream, flush=True)
    elif done > 1 and PROGRESS_LINES * done // total > PROGRESS_LINES * (done - 1) // total:
        print(line, file=stream, flush=True)
