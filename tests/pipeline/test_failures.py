"""Each failure gets one sentence, and leaves a folder that the next run can finish."""

import errno
import fcntl
import os
import resource
import shutil
import signal
import sys
from contextlib import contextmanager

import psutil
import pytest
from support import assert_same

from chocobayes.pipeline import failures, files
from chocobayes.pipeline.lock import lock

EARLIER = "results/report.html is from an earlier run."


def last_words(output):
    assert "Traceback" not in output and '  File "' not in output
    return output.rpartition("chocobayes stopped:\n")[2].split("\n\n")[0].splitlines()


@contextmanager
def paused_before_reading(process):
    """The worker still has pandas to import when Snakemake announces the job."""
    assert any("localcheckpoint ingest" in line for line in process.stdout)
    os.killpg(process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGCONT)


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("data/raw/dark.csv", "dark,2o.2", "data/raw/dark.csv, line 3: net_weight: '2o.2'"),
        ("config.yaml", "sede: 2", "config.yaml, line 4: sede: unknown key"),
    ],
)
def test_bad_input_keeps_the_last_good_results_and_says_so(done, finished, name, line, message):
    done.append(name, line)
    problem, earlier = last_words(done.run(fails=True))
    assert problem.startswith(message) and earlier == EARLIER
    assert_same(done.outputs(), finished.outputs())


def test_a_job_in_another_snakemake_leaves_word_for_the_main_one(done):
    """Without our profile each job runs as it does on a cluster node."""
    done.append("data/unknown/found.csv", "x")
    output = done.run("--workflow-profile", "none", fails=True)
    assert output.count("chocobayes stopped:\ndata/unknown/found.csv, line 3") == 2


def test_a_second_run_is_refused_and_a_killed_worker_gets_a_sentence(done):
    with done.start("--forceall") as first:
        with paused_before_reading(first):
            second = done.run("--forceall", fails=True)
            for worker in psutil.Process(first.pid).children():
                worker.kill()
        output = first.communicate()[0]
    assert last_words(second) == [failures.BUSY, EARLIER]
    assert last_words(output)[0].startswith("The process running ingest was killed")


def test_a_write_that_the_system_refuses(done):
    """A limit on a file's size stops a write part of the way, as a full disk does."""
    done.append("data/raw/dark.csv", "dark,26.2")
    status, output = done.command_line(
        "run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2)
    )
    [sentence] = last_words(output)
    assert status == 1 and sentence.startswith("results/products/dark/") and "larger" in sentence
    assert not [*done.results.rglob("*.partial")]


def test_a_full_disk(tmp_path):
    def content():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError) as caught:
        files.write(tmp_path / "a.csv", content())
    assert failures.explain(caught.value) == "The disk is full: free some space and run again."
    assert not [*tmp_path.iterdir()]
    in_snakemake = "Traceback:\n  ...\nOSError: [Errno 28] No space left on device\n"
    assert failures.explain_log(in_snakemake).startswith("The disk is full")


@pytest.mark.parametrize("name", [".", "results/.work"])
def test_a_read_only_folder(done, name):
    # Root may write anywhere, so the run gives that right up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    if unprivileged and not shutil.which("setpriv"):
        pytest.skip("needs setpriv, to run without root's rights")
    for gone in (".snakemake", "results/.work"):
        shutil.rmtree(done.folder / gone)
    (done.folder / name).mkdir(exist_ok=True)
    (done.folder / name).chmod(0o555)
    status, output = done.command_line("run", python=[*unprivileged, sys.executable])
    (done.folder / name).chmod(0o755)
    assert status == 1 and "is read-only" in last_words(output)[0]
    assert len(output.splitlines()) <= 3


def test_a_file_renamed_after_the_run_began(done):
    path = done.folder / "data/raw/dark.csv"
    with done.start("--forceall") as process:
        with paused_before_reading(process):
            path.rename(path.with_stem("plain"))
        output = process.communicate()[0]
    sentence = "data/raw/dark.csv: was changed, renamed or removed during the run: run again."
    assert last_words(output) == [sentence, EARLIER]


def test_a_file_system_without_locks(tmp_path, monkeypatch, capsys):
    def flock(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", flock)
    for number in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
        assert lock(tmp_path / str(number)) is None
        assert capsys.readouterr().err == f"chocobayes: {failures.NO_LOCKS}\n"
