"""The `chocobayes` command. Each subcommand imports what it needs only once it is chosen."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path

from chocobayes.errors import InputError
from chocobayes.pipeline import console, failures

STARTER = Path(__file__).with_name("starter")
DATA_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
INTERRUPTED = 130  # the exit status that shells give to Ctrl-C


def main(arguments: list[str] | None = None) -> int:
    """Carry out a command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that the console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if rest and options.command != "run":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if options.command == "init":
            return init(options.folder)
        status, report = run(rest) if options.command == "run" else (0, _quick(options))
    except (InputError, OSError) as error:
        console.say([console.STOPPED, failures.explain(error) or str(error)], sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    if options.open and not status:
        _show(report)
    return status


def init(folder: Path) -> int:
    """Make a project folder from the starter's files, keeping any that are there."""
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
    return 0


def run(arguments: list[str]) -> tuple[int, Path | None]:
    """Run the workflow in the current folder. Returns the exit status, and any report made."""
    from chocobayes.pipeline.launch import launch

    # A file under results/, or one that a rule of the user's makes, is a target for Snakemake.
    first = Path(arguments[0] if arguments else "")
    has_own_rules = any(word.startswith(("-s", "--snakefile")) for word in arguments)
    is_target = has_own_rules or first.parts[:1] == ("results",) or first.name.startswith("-")
    if first.suffix.lower() in DATA_ENDINGS and not is_target:
        raise InputError(
            "'run' analyses a project folder, with its files in data/raw/. "
            f'For one file, use: chocobayes quick "{arguments[0]}"'
        )
    return launch(arguments)


def _quick(options: argparse.Namespace) -> Path | None:
    from chocobayes.quick import answer, write_report

    results = answer(options.weights, options.label, options.tare, options.language)
    console.say([repr(results)], sys.stdout)
    if not (options.report or options.open):
        return None
    console.say([f"Report: {(report := write_report(results, options.report))}"], sys.stdout)
    return report


def _show(report: Path | None) -> None:
    import webbrowser

    if not report:
        print("There is no report to open: this run was not asked for one.", file=sys.stderr)
    elif not webbrowser.open(report.as_uri()):
        print("No browser was found, so open the report yourself.", file=sys.stderr)


def _page(name: str) -> Path:
    if not name.lower().endswith((".html", ".htm")):
        raise argparse.ArgumentTypeError("give the report a name that ends in .html")
    return Path(name)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="chocobayes",
        description="Weigh packs, and learn what they really hold against their label.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('chocobayes')}")
    commands = parser.add_subparsers(dest="command", required=True)

    about = "Answer at once from a few weights or one file, with no project folder."
    example = "Example: chocobayes quick 101.2 99.8 100.4 --label 100"
    quick = commands.add_parser("quick", help=about, description=about, epilog=example)
    about = "each pack's weight without its wrapper, in grams or like 3.5oz; or one file's name"
    quick.add_argument("weights", nargs="+", metavar="WEIGHT", help=about)
    quick.add_argument("--label", help="the weight on the label")
    quick.add_argument("--tare", help="the wrapper's weight, if the packs were weighed in it")
    quick.add_argument("--language", choices=("en", "ja"), default="en")
    quick.add_argument("--report", type=_page, metavar="FILE.html", help="write the report too")

    about = "Make a project folder, with a config and a blank sheet. Never overwrites."
    starter = commands.add_parser("init", help=about, description=about)
    starter.add_argument("folder", type=Path, metavar="DIR")

    about = "Analyse the project in the current folder."
    whole = commands.add_parser(
        "run",
        help=about,
        description=about,
        usage="chocobayes run [TARGET] [--open] [SNAKEMAKE OPTION ...]",
        epilog="Targets: tables (no figures), figures (every figure, however many products), "
        "primer. Other arguments go to Snakemake, such as --cores 2, --dry-run, --verbose or "
        "--report FILE. '--profile slurm' runs on a cluster.",
        allow_abbrev=False,
    )
    for command in (quick, whole):
        command.add_argument("--open", action="store_true", help="show the report in the browser")
    return parser
