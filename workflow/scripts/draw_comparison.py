"""Draw all products' margins over their labels."""

from chocobayes.present.figures.catalogue import draw, encode
from chocobayes.project import files, layout
from chocobayes.project.plan import read_analyses


def main() -> None:
    analyses = read_analyses()
    files.write(layout.COMPARISON_FIGURE, encode(draw("comparison", analyses=analyses)))
