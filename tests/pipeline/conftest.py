"""A run takes seconds, so each scenario starts from a copy of one finished project."""

import pytest
from projects import Project, copy_folder

CONFIG = """\
subset_sizes: [1000]
products: {milk: {label_weight: 28}, dark: {label_weight: 25}}
rates: {prize: {column: prize, optional: true}}
"""


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("finished"))
    project.write("config.yaml", CONFIG)
    project.write("data/raw/milk.csv", "product,net_weight,prize / milk,29.31,no / milk,29.12,yes")
    project.write("data/raw/dark.csv", "product,net_weight / dark,26.05")
    project.write("data/unknown/found.csv", "net_weight / 29.2")
    project.run()
    return project


@pytest.fixture
def done(project, finished):
    copy_folder(finished.folder, project.folder)
    return project
