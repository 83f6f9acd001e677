"""The `chocobayes` command."""

import os
import signal
import subprocess
import sys
import webbrowser
from importlib.metadata import version

import psutil
import pytest
from projects import Project
from support import ROOT

from chocobayes.cli import main


def test_help_and_version(capsys):
    for arguments, expected in (
        (["--version"], f"chocobayes {version('chocobayes')}\n"),
        (["--help"], "init"),
        (["run", "--help"], "Snakemake"),
        (["quick", "--help"], "wrapper"),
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
    status, output = other.command_line("run", "--directory", "../my project")
    assert status == 0 and "milk" in output and "steps done" not in output
    assert f"Report: {done.results / 'report.html'}" in output
    status, output = other.command_line("run", "--report", "snakemake.html")
    assert status == 1 and output.endswith("out of date: run without --report first.\n")
    status, output = done.command_line("run", "--dry-run", "--config", "seed=2")
    assert status == 0 and "checkpoint ingest" in output and "Report:" not in output


def test_killing_the_command_alone_leaves_no_process_and_no_lock(done):
    done.append("data/raw/dark.csv", "dark,26.2")
    command = [sys.executable, "-m", "chocobayes", "run", "tables"]
    with psutil.Popen(command, cwd=done.folder, stderr=subprocess.PIPE, text=True) as process:
        assert any("steps done" in line for line in process.stderr)
        family = process.children(recursive=True)
        process.kill()
        process.communicate(timeout=60)  # until every process has let go of the pipe
    assert family
    status, output = done.command_line("run", "tables")
    assert status == 0 and done.table("summary")["n"].tolist() == [2, 2], output


@pytest.mark.skipif(os.name == "nt", reason="needs Unix's signals")
def test_ctrl_c_gets_a_sentence_and_no_log(done):
    command = [sys.executable, "-m", "chocobayes", "run", "--forceall"]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=done.folder, **options) as process:
        assert any("steps done" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        output = process.communicate(timeout=60)[1]
    assert process.returncode and "interrupted" in output and len(output.splitlines()) < 6, output


def test_init_on_a_console_that_lacks_the_folders_letters(project):
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    status, output = project.command_line("init", "重さ", env=narrow)
    assert status == 0 and "\\u91cd" in output
    assert (project.folder / "重さ/config.yaml").exists()


def test_run_with_a_file_points_to_quick(capsys):
    assert main(["run", "my bars.CSV"]) == 1
    assert 'chocobayes quick "my bars.CSV"' in capsys.readouterr().err


def test_open_shows_the_report_of_a_run_that_succeeded(done):
    script = "import sys, webbrowser; webbrowser.open = lambda to: not print('Opened', to)\n"
    script += "from chocobayes.cli import main; sys.exit(main(['run', '--open', *sys.argv[1:]]))"

    def opened(*arguments):
        command = [sys.executable, "-c", script, *arguments]
        output = subprocess.run(command, cwd=done.folder, capture_output=True).stdout
        return output.partition(b"Opened ")[2].decode().strip()

    assert opened() == (done.results / "report.html").as_uri()
    assert not opened("--config", "sede=2")


@pytest.fixture
def quick(tmp_path, monkeypatch, capsys):
    """Runs `chocobayes quick` in an empty folder, and gives its status and all that it said."""
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["quick", *line.split()]), "".join(capsys.readouterr()))


def test_quick_answers_from_numbers_and_writes_nothing(quick, tmp_path):
    status, plain = quick("103.2 102.8 103.4 103.0 --label 100")
    assert status == 0 and "103.1 g" in plain and "over" in plain and "100 g" in plain
    assert "103.1 g" in quick("105.2 104.8 105.4 105.0 --label 100 --tare 2")[1]
    assert "3.620 oz" in quick("3.61oz 3.63oz 3.62oz 3.62oz --label 3.5oz")[1]
    assert "平均" in quick("103.2 102.8 --language ja")[1]
    assert not [*tmp_path.iterdir()]


def test_quick_gives_the_label_and_the_tare_to_every_product_of_a_file(quick, tmp_path):
    rows = [f"{name},{w + x}" for name, w in (("milk", 105), ("dark", 98)) for x in (-0.2, 0, 0.2)]
    (tmp_path / "bars.csv").write_text("\n".join(["product,gross", *rows]))
    status, output = quick("bars.csv --label 100 --tare 2")
    assert status == 0 and "103.0 g" in output and "96.0 g" in output and "100 g" in output


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("101.2 1o1 100.4", "Weight number 2: '1o1'"),
        ("101.2 --label heavy", "--label"),
        ("bars.csv", "no such file"),
    ],
)
def test_quick_refuses_what_it_cannot_read(quick, line, message):
    status, output = quick(line)
    assert status == 1 and message in output


def test_quick_writes_and_opens_a_report(quick, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: not opened.append(address))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    opened = []
    assert quick("101.2 --label 100 --report bars.html --open")[0] == 0
    assert "<img" in (tmp_path / "bars.html").read_text("utf-8")
    assert quick("101.2 --open")[0] == 0
    [report] = tmp_path.glob("chocobayes-*/report.html")
    assert opened == [(tmp_path / "bars.html").as_uri(), report.as_uri()]
    with pytest.raises(SystemExit, match="2"):
        quick("101.2 --report bars.csv")


@pytest.mark.parametrize(("minor", "words"), [(10, "3.11"), (14, "3.13")])
def test_bootstrap_says_which_python_to_use(minor, words, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    import bootstrap

    assert words in bootstrap.advice_on_python((3, minor))
    assert bootstrap.advice_on_python((3, 12)) is None
