"""Run a project folder through Snakemake or the command, as a user would, and look at it."""

import shutil
import subprocess
import sys

import pandas as pd
from support import ROOT, write


def copy_folder(source, destination):
    """With the files' dates, but without shutil.copy2, which needs a call that Wine lacks."""

    def copy(old, new):
        shutil.copystat(old, shutil.copyfile(old, new))

    shutil.copytree(source, destination, copy_function=copy, dirs_exist_ok=True)


def visible_files(folder):
    """What a user sees, by path: a file's bytes, or False for a folder."""
    paths = (path.relative_to(folder) for path in folder.rglob("*"))
    return {
        path.as_posix(): (folder / path).is_file() and (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") for part in path.parts)
    }


def assert_same(found, expected):
    assert [name for name in {*found, *expected} if found.get(name) != expected.get(name)] == []


class Project:
    """A project folder, run through Snakemake as a user would."""

    def __init__(self, folder, snakefile=ROOT / "Snakefile"):
        self.folder, self.results = folder, folder / "results"
        self.command = [sys.executable, "-m", "snakemake", "-s", str(snakefile), "--cores", "2"]
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        return write(self.folder, name, content)

    def append(self, name, line):
        self.write(name, f"{(self.folder / name).read_text('utf-8').rstrip()}\n{line}\n")

    def command_line(self, *arguments, python=(sys.executable,), **options):
        """The exit status of the `chocobayes` command, and all that it said."""
        command = [*python, "-m", "chocobayes", *arguments]
        options |= {
            "cwd": self.folder,
            "capture_output": True,
            "encoding": "utf-8",
            "errors": "replace",
        }
        done = subprocess.run(command, **options)
        return done.returncode, done.stdout + done.stderr

    def start(self, *arguments):
        return subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        output = process.communicate(timeout=600)[0]
        assert bool(process.returncode) == fails, output
        return output

    def table(self, name):
        path = self.results / f"tables/{name}.csv"
        return pd.read_csv(path, keep_default_na=False, na_values=[""])

    def outputs(self):
        return visible_files(self.results)

    def dates(self):
        files = (name for name, content in self.outputs().items() if content)
        return {name: (self.results / name).stat().st_mtime_ns for name in files}

    def set_aside(self):
        """The contents of each file that was set aside, by its old name."""
        folders = (self.results / "set-aside").glob("*")
        return {n: c for folder in folders for n, c in visible_files(folder).items() if c}
