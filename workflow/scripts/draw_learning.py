"""Draw how one product's estimates narrowed."""

from chocobayes.present.figures import learning
from chocobayes.present.figures.canvas import png
from chocobayes.project import files, layout


def main(slug: str) -> None:
    analysis = files.load(layout.analysis(slug))
    for path in layout.figures(slug, layout.LEARNING_FIGURES):
        files.write(path, png(getattr(learning, path.stem)(analysis)))
