"""Start a one-node Slurm on loopback, run the sample through it, and compare with a local run.

For a throwaway Debian machine only. It needs root, the `slurm` extra, and
`apt-get install slurmctld slurmd slurm-client munge`. It writes /etc/slurm/slurm.conf, because jobs
lose SLURM_CONF, and refuses to run where that file is someone else's or a Slurm is running.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
CONFIG = Path("/etc/slurm/slurm.conf")
MARK = "# Written by chocobayes' tools/try_slurm.py\n"
DAEMONS = ("slurmctld", "slurmd")
COMMAND = (sys.executable, "-m", "chocobayes", "run")
ON_SLURM = (
    *("--profile", "slurm", "--slurm-no-account", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2"),
    *("--seconds-between-status-checks", "2"),
)
SETTINGS = """\
ClusterName=chocobayes
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
"""


def refusal() -> str | None:
    """Say why this machine is no place for the trial, or return None if it is."""
    if CONFIG.is_symlink() or (CONFIG.exists() and not CONFIG.read_text().startswith(MARK)):
        return f"{CONFIG} belongs to a Slurm that this script did not set up."
    if any(name in os.environ for name in ("SLURM_CONF", "SLURM_CONF_SERVER", "SLURM_JOB_ID")):
        return "The environment points to a Slurm that this script did not set up."
    if any(process.info["name"] in DAEMONS for process in psutil.process_iter(["name"])):
        return "A Slurm daemon is already running."
    if os.geteuid() or not all(map(shutil.which, (*DAEMONS, "munged", "sbatch"))):
        return __doc__
    return None


@contextmanager
def daemon(folder: Path, *command: str) -> Iterator[None]:
    """Keep a server running while the block lasts, with its log in `folder`."""
    with (folder / f"{command[0]}.log").open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            yield
        finally:
            process.terminate()
            process.wait(60)


def wait_for(expected: str, *command: str) -> None:
    """Repeat a command until it prints what is expected, and give up after a minute."""
    for _ in range(60):
        done = subprocess.run(command, capture_output=True, text=True)
        if not done.returncode and done.stdout.strip() == expected:
            return
        time.sleep(1)
    sys.exit(f"Gave up waiting on {' '.join(command)}: {done.stdout}{done.stderr}")


def cancel_jobs() -> None:
    """Cancel whatever the trial has left in its queue."""
    subprocess.run(["scancel", "--partition=main"], check=False)
    wait_for("", "squeue", "--noheader")


def start_slurm(folder: Path, stack: ExitStack) -> None:
    """Start munge and Slurm with their state in `folder`. Closing `stack` stops them."""
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    CONFIG.parent.mkdir(exist_ok=True)
    stack.callback(CONFIG.unlink, missing_ok=True)
    host = socket.gethostname().split(".")[0]
    CONFIG.write_text(MARK + SETTINGS.format(host=host, folder=folder))
    names = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
    options = [f"--{option}={folder}/munge.{ending}" for option, ending in names.items()]
    stack.enter_context(daemon(folder, "munged", "--foreground", *options))
    wait_for("", "test", "-S", f"{folder}/munge.socket")
    for name in DAEMONS:
        stack.enter_context(daemon(folder, name, "-D"))
    wait_for("idle", "sinfo", "--noheader", "--format=%T")
    stack.callback(cancel_jobs)


def run_sample(folder: Path, *options: str) -> dict[str, bytes]:
    """Run a copy of the sample project, and return its tables by name."""
    shutil.copytree(ROOT / "data/raw", folder / "data/raw")
    shutil.copy(ROOT / "config.yaml", folder)
    subprocess.run([*COMMAND, *options], cwd=folder, check=True)
    return {path.name: path.read_bytes() for path in (folder / "results/tables").iterdir()}


def fault_reaches_console(folder: Path) -> bool:
    """Say whether a mistyped weight, found on a node, is reported by the command."""
    (folder / "data/raw/mistyped.csv").write_text("net_weight\n29.1\n2o.2\n")
    done = subprocess.run([*COMMAND, *ON_SLURM], cwd=folder, capture_output=True, text=True)
    print(done.stderr)
    return done.stderr.startswith("chocobayes stopped:\ndata/raw/mistyped.csv, line 3")


def main() -> None:
    """Carry out the trial, and exit with the reason if it fails."""
    if reason := refusal():
        sys.exit(reason)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # munged insists that its socket can be reached
        start_slurm(folder, stack)
        on_slurm = run_sample(folder / "cluster", *ON_SLURM)
        states = subprocess.check_output(["squeue", "--noheader", "--states=all", "--format=%T"])
        if not (jobs := states.split().count(b"COMPLETED")):
            sys.exit("No job went through Slurm.")
        if on_slurm != run_sample(folder / "local"):
            sys.exit("The tables differ from a local run's.")
        if not fault_reaches_console(folder / "cluster"):
            sys.exit("A fault in the data did not reach the console.")
    print(f"{jobs} Slurm jobs made {len(on_slurm)} tables, each equal to a local run's.")


if __name__ == "__main__":
    main()
