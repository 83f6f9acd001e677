"""Oversized input is read or refused within 10 seconds, under a real cap on memory."""

import json
import subprocess
import sys

import openpyxl
import pytest
import xlwt
from support import write

UNDER_A_CAP = """
import json, resource, sys, time
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2)
from chocobayes.errors import InputError
from chocobayes.ingest.loading import load_project
from chocobayes.ingest.listing import list_inputs
outcomes = {}
for folder in Path(sys.argv[1]).iterdir():
    start = time.process_time()
    try:
        outcome = f"{len(load_project(list_inputs(None, folder), folder)[0].packs):,} packs"
    except InputError as error:
        outcome = str(error)
    outcomes[folder.name] = outcome, time.process_time() - start
print(json.dumps(outcomes))
"""


def nested(first, template):
    """Nine levels of aliases, each nine times the last."""
    levels = (f"  a{i + 1}: &a{i + 1} " + template % ", ".join([f"*a{i}"] * 9) for i in range(9))
    return "\n".join(["custom:", f"  a0: &a0 {first}", *levels])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_oversized_input(tmp_path):
    def project(name, content=b"weight\n29.1\n", config="", file="a.csv"):
        write(tmp_path / name, "config.yaml", config)
        return write(tmp_path / name, f"data/raw/{file}", content)

    long_line = project("long line", b"weight\n" + b"29.1," * 40_000_000)
    project("wide lines", b"weight\n" + (b"29.1," * 100_000 + b"\n") * 4)
    project(
        "many packs", b"lot,weight\n" + b"".join(b"L%d,29.1\n" % i * 100 for i in range(10_000))
    )
    for cell in ("CQ1048576", "B1048576"):
        book = openpyxl.Workbook()
        book.active["A1"], book.active["A2"], book.active[cell] = "weight", 29.1, "x"
        book.save(project(cell, file="a.xlsx"))
    book = xlwt.Workbook()
    for name in "abcd":
        book.add_sheet(name).write(65_535, 255, "x")
    book.save(project("old workbook", file="a.xls"))
    project("own alias", config="note: &a [*a]")
    project("own merge", config="custom: &a {<<: *a}")
    project("aliases", config=nested("[x]", "[%s]"))
    project("merges", config=nested("{}", "{<<: [%s]}"))
    project("brackets", config="note: " + "[" * 10_000)
    outcomes = json.loads(subprocess.check_output([sys.executable, "-c", UNDER_A_CAP, tmp_path]))
    long_line.unlink()
    expected = {
        "long line": "a.csv, line 2: this line is longer than the limit",
        "wide lines": "20,000 cells",
        "many packs": "1,000,000 packs",
        "CQ1048576": "reaches to cell CQ1048576",
        "B1048576": "1 packs",
        "old workbook": "reaches to cell IV65536",
        "own alias": "line 1: note: holds itself",
        "own merge": "line 1: custom: holds itself",
        "aliases": "limit of 100,000 values",
        "merges": "limit of 100,000 values",
        "brackets": "nested more than 30 levels",
    }
    for name, (outcome, seconds) in outcomes.items():
        assert expected.pop(name) in outcome
        assert seconds < 10
    assert not expected
