"""Draw how one product's estimates narrowed."""

from chocobayes.present.figures.catalogue import draw, encode
from chocobayes.project import files, layout


def main(slug: str) -> None:
    analysis = files.load(layout.analysis(slug))
    for path in layout.figures(slug, layout.LEARNING_FIGURES):
        files.write(path, encode(draw(path.stem, analysis=analysis)))
