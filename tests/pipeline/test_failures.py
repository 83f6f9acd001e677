"""Each failure gets one sentence, and leaves a folder that the next run can finish."""

import errno
import os
import shutil
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from projects import assert_same

from chocobayes.pipeline import failures
from chocobayes.pipeline.lock import locked

EARLIER = "results/report.html is from an earlier run."
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs Unix's limits, modes or signals")


def last_words(output):
    assert "Traceback" not in output and '  File "' not in output
    return output.rpartition("chocobayes stopped:\n")[2].split("\n\n")[0].splitlines()


@contextmanager
def paused_before_reading(process):
    """The worker still has pandas to import when Snakemake announces the job."""
    assert any("localcheckpoint ingest" in line for line in process.stdout)
    snakemake = psutil.Process(process.pid)
    while not (workers := [c for c in snakemake.children() if "LokyProcess" in str(c.cmdline())]):
        time.sleep(0.01)
    snakemake.suspend()
    for worker in workers:
        worker.suspend()
    try:
        yield workers
    finally:
        for paused in (*workers, snakemake):
            with suppress(psutil.NoSuchProcess):
                paused.resume()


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


@pytest.mark.skipif(os.name == "nt", reason="on Windows Snakemake always runs jobs in threads")
def test_a_job_in_another_snakemake_leaves_word_for_the_main_one(done):
    """Without our profile each job runs as it does on a cluster node."""
    done.append("data/unknown/found.csv", "x")
    output = done.run("--workflow-profile", "none", fails=True)
    assert output.count("chocobayes stopped:\ndata/unknown/found.csv, line 3") == 2


@posix_only
def test_a_second_run_is_refused_and_a_killed_worker_gets_a_sentence(done):
    with done.start("--forceall") as first:
        with paused_before_reading(first) as workers:
            second = done.run("--forceall", fails=True)
            for worker in workers:
                worker.kill()
        output = first.communicate()[0]
    assert last_words(second) == [failures.BUSY, EARLIER]
    assert last_words(output) == [failures.WORKER_DIED, EARLIER]


@posix_only
def test_a_write_that_the_system_refuses(done, finished):
    """A limit on a file's size stops a write part of the way, as a full disk does."""
    import resource

    done.append("data/raw/dark.csv", "dark,26.2")
    status, output = done.command_line(
        "run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2)
    )
    sentence, earlier = last_words(output)
    assert status == 1 and "larger" in sentence and earlier == EARLIER
    assert_same(done.outputs(), finished.outputs())


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to move a file that is open")
def test_with_a_table_open_in_excel_the_last_results_stay_whole(done, finished):
    done.append("data/raw/dark.csv", "dark,26.2")
    with (done.results / "tables/summary.csv").open():
        status, output = done.command_line("run")
    sentence, earlier = last_words(output)
    assert status == 1 and "summary.csv is open in another program" in sentence
    assert earlier == EARLIER
    assert_same(done.outputs(), finished.outputs())


def test_a_run_that_ends_with_old_results_fails_whatever_snakemake_did(done):
    done.write("results/tables/summary.csv", "edited")
    status, output = done.command_line("run", "--allowed-rules", "ingest")  # nothing to be done
    assert status == 1 and last_words(output) == [failures.NOT_CURRENT, EARLIER]
    output = done.run("--until", "write_primer", "--forceall", fails=True)
    assert last_words(output) == [failures.NOT_CURRENT, EARLIER]


@posix_only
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
    assert status == 1 and "read-only" in last_words(output)[0]
    assert len(output.strip().splitlines()) <= 3


@posix_only
def test_a_file_renamed_after_the_run_began(done):
    path = done.folder / "data/raw/dark.csv"
    with done.start("--forceall") as process:
        with paused_before_reading(process):
            path.rename(path.with_stem("plain"))
        output = process.communicate()[0]
    assert last_words(output) == [failures.INPUTS_CHANGED, EARLIER]


@posix_only
def test_a_file_system_without_locks(tmp_path, monkeypatch):
    def flock(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", flock)
    for number in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
        with locked(tmp_path / str(number), wait=False) as is_held:
            assert not is_held
