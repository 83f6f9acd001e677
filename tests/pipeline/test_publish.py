"""Publishing removes only what we wrote and is unchanged, and happens whole or not at all."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import Project
from support import write

from chocobayes.errors import InputError
from chocobayes.pipeline import failures
from chocobayes.pipeline.publish import MANIFEST, publish

OLD = {"report.html": "old page", "tables/summary.csv": "old", "products/gone/fit.svg": "gone"}
NEW = {"report.html": "new page", "tables/summary.csv": "new", "products/milk/fit.png": "milk"}


def put(project, contents, inputs=()):
    built = Path(tempfile.mkdtemp(dir=project.folder))
    files = {name: write(built, name, content) for name, content in contents.items()}
    return publish(project.results, files, inputs)


def files(project):
    """What a user sees outside set-aside/, as text."""
    found = project.outputs().items()
    return {name: c.decode() for name, c in found if c and not name.startswith("set-aside/")}


def test_our_unchanged_files_are_replaced_or_removed_without_a_word(project):
    assert put(project, OLD) is None and put(project, NEW) is None
    assert files(project) == NEW
    assert {"set-aside", "products/gone"}.isdisjoint(project.outputs())


def test_what_is_in_the_way_is_set_aside_and_named_in_one_line(project):
    project.write("results/report.html", "my own page")
    project.write("results/tables", "a file where a folder goes")
    project.write("results/products/milk/fit.png/inside.txt", "a folder where a file goes")
    mine = {"products/milk/pieces.png": "my own figure", "products/other/fit.png": "another's"}
    for name, content in mine.items():
        project.write(f"results/{name}", content)
    note = put(project, NEW)
    assert files(project) == NEW | mine
    assert set(project.set_aside()) == {"report.html", "tables", "products/milk/fit.png/inside.txt"}
    assert "set-aside" in note and "report.html" in note and "\n" not in note


NAMES = st.sampled_from(["report.html", "tables/a.csv", "products/x/a.png", "products/y/a.svg"])


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sets(NAMES), st.sets(NAMES)), min_size=1, max_size=4))
def test_nothing_a_user_wrote_is_lost_and_nothing_of_ours_lingers(tmp_path_factory, rounds):
    project, typed = Project(tmp_path_factory.mktemp("project")), set()
    for i, (edited, made) in enumerate(rounds):
        for name in edited:
            typed.discard(project.outputs().get(name))  # the user's own overwriting
            project.write(f"results/{name}", content := f"typed in {name} before run {i}")
            typed.add(content.encode())
        wanted = dict.fromkeys(made, f"made by run {i}")
        put(project, wanted)
        assert {n: c for n, c in files(project).items() if c.startswith("made")} == wanted
    assert {c for c in project.outputs().values() if c and c.startswith(b"typed")} == typed


def test_whichever_file_cannot_be_moved_the_last_results_stay_whole(tmp_path, monkeypatch):
    """As when Excel has it open."""
    replace = Path.replace

    def refusing(source, destination):
        if not source.name.startswith(MANIFEST) and next(moves) == refused:
            raise PermissionError(errno.EACCES, "in use", str(source))
        return replace(source, destination)

    for refused in range(6):  # one file is set aside, two make way, and three arrive
        project = Project(tmp_path / str(refused))
        put(project, OLD)
        project.write("results/tables/summary.csv", "with my notes")
        before, moves = project.outputs(), count()
        with monkeypatch.context() as patch, pytest.raises(PermissionError) as caught:
            patch.setattr(Path, "replace", refusing)
            put(project, NEW)
        assert "open in another program" in failures.explain(caught.value)
        assert project.outputs() == before
        put(project, NEW)
        assert files(project) == NEW and list(project.set_aside()) == ["tables/summary.csv"]


def test_a_full_disk_leaves_the_last_results_whole(project, monkeypatch):
    def full(_source, destination):
        destination.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    put(project, OLD)
    before = sorted(project.results.rglob("*"))
    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(OSError) as caught:
        put(project, NEW)
    assert failures.explain(caught.value) == "The disk is full: free some space and run again."
    assert files(project) == OLD and sorted(project.results.rglob("*")) == before


def test_an_input_is_not_touched_even_if_we_wrote_it(project):
    put(project, OLD)
    with pytest.raises(InputError, match="was read as data"):
        put(project, NEW, [project.results / "products/../tables/summary.csv"])
    assert files(project) == OLD


@pytest.mark.skipif(os.name == "nt", reason="making a link takes special rights on Windows")
def test_a_link_is_never_written_through(project):
    elsewhere = project.write("elsewhere.html", "mine")
    project.results.mkdir()
    (project.results / "report.html").symlink_to(elsewhere)
    put(project, NEW)
    assert files(project) == NEW and elsewhere.read_text() == "mine"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("manifest", ["[broken", "[1]", '{"a": 1}', '{"../mine.txt": "SUM"}'])
def test_a_manifest_that_is_not_ours_proves_nothing(project, manifest):
    mine = project.write("mine.txt", "mine")
    project.write(f"results/{MANIFEST}", manifest.replace("SUM", sha256("mine")))
    put(project, NEW)
    assert files(project) == NEW and mine.exists()


def test_the_results_of_version_0_2_are_known_by_their_receipts(project):
    made = OLD | {"products/gone/.gone.npz": "a fit", ".work/plan.json": "a plan"}
    for name, content in made.items():
        project.write(f"results/{name}", content)
    outputs = {f"results/{name}": sha256(content) for name, content in made.items()}
    receipt = {"recipe": "a", "inputs": {}, "outputs": outputs}
    project.write("results/.work/receipts/analyse/gone.json", json.dumps(receipt))
    project.write("results/tables/summary.csv", "with my notes")
    put(project, NEW)
    assert files(project) == NEW and project.set_aside() == {"tables/summary.csv": b"with my notes"}
    assert not [path for path in project.results.rglob("*") if path.name in ("gone", "receipts")]
