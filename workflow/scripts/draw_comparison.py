"""Draw all products' margins over their labels."""

from chocobayes.answers.compare import compare
from chocobayes.present.figures.across import comparison
from chocobayes.present.figures.canvas import png
from chocobayes.project import files, layout
from chocobayes.project.plan import read_analyses


def main() -> None:
    analyses = read_analyses()
    files.write(layout.COMPARISON_FIGURE, png(comparison(compare(analyses), analyses[0].mass)))
