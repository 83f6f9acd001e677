"""The `chocobayes` command."""

import argparse
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from chocobayes.project import console, layout

STARTER = Path(__file__).with_name("starter")
_PROGRESS = re.compile(r"(\d+) of (\d+) steps")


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
    root = layout.workflow_root()
    slurm = str(root / "profiles/slurm")
    arguments = [
        slurm if (before, word) == ("--profile", "slurm") and not Path(word).exists() else word
        for before, word in zip(["", *arguments], arguments, strict=False)
    ]
    command = [sys.executable, "-m", "snakemake", "--cores", "all"]
    command += ["--snakefile", str(root / "Snakefile"), *arguments]
    try:
        status = subprocess.call(command) if "--verbose" in arguments else _run_quietly(command)
    except KeyboardInterrupt:
        return 130
    return status if status >= 0 else 128 - status


def _run_quietly(command: list[str]) -> int:
    """Hold Snakemake's job log back, and show it only if nothing else says what happened."""
    log, ran = [], False
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stderr or []:
            log.append(line)
            if progress := _PROGRESS.match(line):
                _show_progress(int(progress[1]), int(progress[2]))
                ran = True
            elif line.startswith("Nothing to be done"):
                console.show_results()
                ran = True
    text = "".join(log)
    if (start := text.rfind(console.STOPPED)) >= 0:
        sys.stderr.write(text[start:].split("\n\n")[0] + "\n")
    elif process.returncode or not ran:
        sys.stderr.write(text)
    return process.returncode


def _show_progress(done: int, total: int) -> None:
    """One line that rewrites itself on a terminal, and a few lines in a log."""
    if sys.stderr.isatty():
        print(f"{done} of {total} steps done", end="\r" if done < total else "\n", file=sys.stderr)
    elif done > 1 and 5 * done // total > 5 * (done - 1) // total:
        print(f"{done} of {total} steps done", file=sys.stderr)
