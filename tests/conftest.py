"""Fixtures for all the tests, and seeded settings for the property-based ones."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already use every core

import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from projects import Project
from support import reference, write

from chocobayes.errors import InputError
from chocobayes.ingest.listing import list_inputs
from chocobayes.ingest.loading import load_project

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def boxes():
    return pd.read_csv(reference("chocoball/choco_data.csv"))


@pytest.fixture(scope="session")
def peanut_boxes(boxes):
    return boxes["net_weight"][boxes["taste"] == 0].to_numpy()


@pytest.fixture
def intake(tmp_path_factory, monkeypatch):
    """Reads a new project folder that holds one file's content, or several files by name."""

    def intake(files, config=""):
        folder = tmp_path_factory.mktemp("project")
        monkeypatch.chdir(folder)
        write(folder, "config.yaml", config)
        for name, content in (files if isinstance(files, dict) else {"a.csv": files}).items():
            write(folder / "data/raw", name, content)
        return load_project(list_inputs())

    return intake


@pytest.fixture
def read(intake):
    return lambda *arguments: intake(*arguments)[0]


@pytest.fixture
def refusal(intake):
    def refusal(*arguments):
        with pytest.raises(InputError) as caught:
            intake(*arguments)
        return str(caught.value)

    return refusal


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "my project")
