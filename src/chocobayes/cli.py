"""The `chocobayes` command."""

import argparse
import re
import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Any

from chocobayes.pipeline import console, failures, layout
from chocobayes.pipeline.head_start import lending_workers

STARTER = Path(__file__).with_name("starter")
_PROGRESS = re.compile(r"(\d+) of (\d+) steps")
_PLAIN = re.compile(r"( all| tables| --verbose| (--cores|-c)[ =]?(all|[2-9]|[1-9]\d+))*")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="chocobayes",
        description="Weigh packs, and learn what they really hold against their label.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('chocobayes')}")
    commands = parser.add_subparsers(dest="command", required=True)
    about = "Make a project folder, with a config and a blank sheet. Never overwrites."
    starter = commands.add_parser("init", help=about, description=about)
    starter.add_argument("folder", type=Path, metavar="DIR")
    about = "Analyse the project in the current folder."
    commands.add_parser(
        "run",
        help=about,
        description=about,
        usage="chocobayes run [TARGET] [SNAKEMAKE OPTION ...]",
        epilog="Targets: tables (no figures), primer. Other arguments go to Snakemake, such as "
        "--cores 2, --dry-run, --verbose or --report FILE. '--profile slurm' runs on a cluster.",
        allow_abbrev=False,
    )
    options, rest = parser.parse_known_args(arguments)
    if options.command == "run":
        return run(rest)
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        init(options.folder)
    except OSError as error:
        parser.exit(1, f"chocobayes: cannot write {error.filename}: {error.strerror}\n")
    return 0


def init(folder: Path) -> None:
    for template in (STARTER / "config.yaml", STARTER / "data/raw/weighings.csv"):
        path = folder / template.relative_to(STARTER)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(template.read_bytes())
            print(f"Wrote {path}")
        except FileExistsError:
            print(f"Kept {path} as it is")
    print("Fill in the sheet, a row for each pack. Then, inside the folder: chocobayes run")


def run(arguments: list[str]) -> int:
    command = [sys.executable, "-m", "snakemake", "--cores", "all"]
    # Named, or a `default` or `profiles` folder of the user's would take its place.
    command += ["--workflow-profile", str(layout.ROOT / "profiles/default")]
    command += ["--snakefile", layout.SNAKEFILE, *_with_our_slurm(arguments)]
    try:
        with _head_start(arguments) as options:
            launch = subprocess.call if "--verbose" in arguments else _run_quietly
            status = launch(command, **options)
    except KeyboardInterrupt:
        return 130
    return status if status >= 0 else 128 - status


def _head_start(arguments: list[str]) -> AbstractContextManager[dict[str, Any]]:
    """Other arguments may mean a dry run, a cluster or another folder."""
    if _PLAIN.fullmatch("".join(f" {word}" for word in arguments)):
        return lending_workers(drawing="tables" not in arguments or "all" in arguments)
    return nullcontext({})


def _with_our_slurm(arguments: list[str]) -> list[str]:
    """`--profile slurm` means ours, unless the user has a profile in a folder of that name."""
    if any(Path("slurm").glob("config*.yaml")):
        return arguments
    ours = str(layout.ROOT / "profiles/slurm")
    joined = [f"--profile={ours}" if word == "--profile=slurm" else word for word in arguments]
    pairs = zip(["", *joined], joined, strict=False)
    return [ours if pair == ("--profile", "slurm") else pair[1] for pair in pairs]


def _run_quietly(command: list[str], **options: Any) -> int:
    """Hold Snakemake's job log back, and show it only if nothing else says what happened."""
    log, up_to_date, ran = [], [], False
    options |= {"stderr": subprocess.PIPE, "text": True, "errors": "replace"}
    with subprocess.Popen(command, **options) as process:
        for line in process.stderr or []:
            if line.startswith(console.WARNING):
                sys.stderr.write(line)
                continue
            log.append(line)
            if line.startswith(console.UP_TO_DATE):
                up_to_date.append(line)
            elif progress := _PROGRESS.match(line):
                _show_progress(int(progress[1]), int(progress[2]))
                ran = True
            elif line.startswith("Nothing to be done"):
                console.show_results(console.pages_named(up_to_date))
                ran = True
    if process.returncode:
        sys.stderr.write(_why_it_failed("".join(log)))
    elif not ran:
        sys.stderr.writelines(log)
    return process.returncode


def _why_it_failed(log: str) -> str:
    if (start := log.rfind(console.STOPPED)) >= 0:
        return log[start:].split("\n\n")[0] + "\n"
    if "marked for report but does not exist" in log:
        return f"{console.STOPPED}\n{failures.NOTHING_TO_REPORT}\n"
    sentence = failures.explain_log(log)
    return f"{console.STOPPED}\n{sentence}\n" if sentence else log


def _show_progress(done: int, total: int) -> None:
    """One line that rewrites itself on a terminal, and a few lines in a log."""
    if sys.stderr.isatty():
        print(f"{done} of {total} steps done", end="\r" if done < total else "\n", file=sys.stderr)
    elif done > 1 and 5 * done // total > 5 * (done - 1) // total:
        print(f"{done} of {total} steps done", file=sys.stderr)
