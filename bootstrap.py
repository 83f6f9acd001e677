"""Set chocobayes up in .venv with pinned versions, then use it. Needs only Python 3.11 or newer.

    python3 bootstrap.py run        analyse data/raw/
    python3 bootstrap.py example    download and analyse 581 real boxes
    python3 bootstrap.py packer     analyse a simulated packing line
    python3 bootstrap.py test       run the tests

Further arguments go to Snakemake, or to pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
TASKS = {
    "run": (ROOT, ["chocobayes", "run"]),
    "example": (ROOT / "examples/chocoball", ["chocobayes", "run"]),
    "packer": (ROOT / "examples/packer", ["chocobayes", "run"]),
    "test": (ROOT, ["pytest", "--numprocesses", "auto"]),
}


def install() -> None:
    """Only when the requirements or the folder's place have changed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted += os.fsencode(ROOT)
    installed = ENVIRONMENT / "installed-from"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print("Installing into .venv; this takes a minute or two, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", ".[test]"]
    if subprocess.call(command, cwd=ROOT):
        sys.exit("Installing failed; pip's reason is above.")
    installed.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("chocobayes needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    install()
    folder, command = TASKS[sys.argv[1]]
    sys.exit(subprocess.call([PYTHON, "-m", *command, *sys.argv[2:]], cwd=folder))


if __name__ == "__main__":
    main()
