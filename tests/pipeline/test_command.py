import signal
import subprocess
import sys
from importlib.metadata import version

import psutil
import pytest
from support import Project

from chocobayes.cli import main


def test_help_and_version(capsys):
    for arguments, expected in (
        (["--version"], f"chocobayes {version('chocobayes')}\n"),
        (["--help"], "init"),
        (["run", "--help"], "Snakemake"),
    ):
        with pytest.raises(SystemExit, match="0"):
            main(arguments)
        assert expected in capsys.readouterr().out


def test_init_fill_in_and_run_among_folders_that_look_like_profiles(project, capsys):
    assert main(["init", str(project.folder)]) == 0
    project.write("default/notes.txt", "mine")
    project.write("profiles/default/config.yaml", "dry-run: true")
    status, output = project.command_line("run")
    assert status == 1 and output.startswith("chocobayes stopped:\ndata/raw: holds no weights")
    sheet = project.write(
        "data/raw/weighings.csv", "product,net_weight,label_weight / milk,29.3,28 / milk,29.5,28"
    )
    assert main(["init", str(project.folder)]) == 0
    assert "Kept" in capsys.readouterr().out and "29.5" in sheet.read_text()
    status, output = project.command_line("run", "--cores", "2")
    assert status == 0 and "milk" in output and "report.html" in output
    assert len(output.splitlines()) < 20
    assert project.command_line("run", "--no-such-option")[0] == 2


def test_the_answers_shown_are_those_of_the_folder_that_was_run(done, finished):
    other = Project(done.folder.with_name("other"))
    other.write("data/raw/a.csv", "net_weight / 20.1")
    other.write("results/report.html", "old")
    other.write("results/.work/brief.txt", "the wrong answers")
    status, output = other.command_line("run", "--directory", "../my project")
    assert status == 0 and "wrong" not in output
    assert (done.results / ".work/brief.txt").read_text("utf-8") in output
    assert f"Report: {done.results / 'report.html'}" in output
    status, output = other.command_line("run", "--report", "snakemake.html")
    assert status == 1 and output.endswith("out of date: run without --report first.\n")


def test_no_worker_outlives_a_command_whose_snakemake_is_killed(done):
    done.append("data/raw/dark.csv", "dark,26.2")
    command = [sys.executable, "-m", "chocobayes", "run", "--verbose"]
    with psutil.Popen(command, cwd=done.folder, stderr=subprocess.PIPE, text=True) as process:
        assert any("(Rule: ingest)" in line for line in process.stderr)
        family = process.children(recursive=True)
        next(child for child in process.children() if "snakemake" in child.cmdline()).kill()
        process.communicate(timeout=60)  # until every process has let go of the pipe
    assert process.returncode == 128 + signal.SIGKILL and len(family) >= 2
