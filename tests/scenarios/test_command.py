import subprocess
import sys
from importlib.metadata import version

from support import write


def chocobayes(folder, *arguments):
    command = [sys.executable, "-m", "chocobayes", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


def test_help_and_version(tmp_path):
    assert chocobayes(tmp_path, "--version") == (0, f"chocobayes {version('chocobayes')}\n")
    assert "init" in chocobayes(tmp_path, "--help")[1]
    assert "Snakemake" in chocobayes(tmp_path, "run", "--help")[1]


def test_init_fill_in_and_run(tmp_path):
    folder = tmp_path / "my boxes"
    assert chocobayes(tmp_path, "init", folder.name)[0] == 0
    status, output = chocobayes(folder, "run")
    assert status == 1 and output.startswith("chocobayes stopped:\ndata/raw: holds no weights")
    header = (folder / "data/raw/weighings.csv").read_text()
    sheet = write(folder, "data/raw/weighings.csv", header + "milk,29.3,28, / milk,29.5,28,")
    assert "Kept" in chocobayes(tmp_path, "init", folder.name)[1] and "29.5" in sheet.read_text()
    for _ in range(2):
        status, output = chocobayes(folder, "run", "--cores", "2")
        assert status == 0 and "milk holds" in output and "report.html" in output
        assert len(output.splitlines()) < 15
    assert "analyse" in chocobayes(folder, "run", "--dry-run", "--forcerun", "analyse")[1]
    assert chocobayes(folder, "run", "--no-such-option")[0] == 2
    status, output = chocobayes(folder, "run", "tables", "--config", "credible_mass=0.5")
    assert status == 0 and "summary.csv" in output and "milk holds" not in output
