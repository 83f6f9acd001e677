"""Set chocobayes up in .venv with pinned versions, then use it. Needs only Python 3.11 to 3.13.

    python3 bootstrap.py quick 101.2 99.8 100.4 --label 100
    python3 bootstrap.py run        analyse data/raw/
    python3 bootstrap.py example    download and analyse 581 real boxes
    python3 bootstrap.py packer     analyse a simulated packing line
    python3 bootstrap.py test       run the tests

On Windows, type py in place of python3. Further arguments, such as --open, are passed on.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST, NEWEST_WITH_WHEELS = (3, 11), (3, 13)
TASKS = {
    "quick": (Path(), ["chocobayes", "quick"]),
    "run": (ROOT, ["chocobayes", "run"]),
    "example": (ROOT / "examples/chocoball", ["chocobayes", "run"]),
    "packer": (ROOT / "examples/packer", ["chocobayes", "run"]),
    "test": (ROOT, ["pytest", "--numprocesses", "auto"]),
}


def advice_on_python(version: "tuple[int, ...]") -> "str | None":
    """Say what to do if this version of Python cannot install chocobayes as it comes."""
    command = "py -3.13" if os.name == "nt" else "python3.13"
    cure = f"Install Python 3.13 from python.org, and type: {command} bootstrap.py"
    if version < OLDEST:
        return f"chocobayes needs Python 3.11, 3.12 or 3.13. {cure}"
    if version > NEWEST_WITH_WHEELS:
        return (
            "With a Python newer than 3.13, installing needs a C compiler, because Snakemake's "
            f"dependency 'immutables' has no ready-made package for it. If you have none: {cure}"
        )
    return None


def install() -> None:
    """Make .venv and install into it, unless the requirements and its place are as before."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted += os.fsencode(ROOT)
    installed = ENVIRONMENT / "installed-from"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print("Installing into .venv; this takes a minute or two, once.", flush=True)
    is_new = not ENVIRONMENT.exists()
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", ".[test]"]
    if subprocess.call(command, cwd=ROOT):
        if is_new:  # so that the next attempt can be made with another Python
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        advice = advice_on_python(sys.version_info[:2])
        sys.exit(f"Installing failed; pip's reason is above.\n{advice or ''}")
    installed.write_bytes(wanted)


def main() -> None:
    """Install if need be, and carry out the task that the command line names."""
    if sys.version_info < OLDEST:
        sys.exit(advice_on_python(sys.version_info[:2]))
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    install()
    folder, command = TASKS[sys.argv[1]]
    sys.exit(subprocess.call([PYTHON, "-m", *command, *sys.argv[2:]], cwd=folder))


if __name__ == "__main__":
    main()
