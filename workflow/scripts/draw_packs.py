"""Draw one product's packs beside the models."""

from chocobayes.present.figures.catalogue import draw, encode
from chocobayes.project import files, layout
from chocobayes.project.product_file import read_product


def main(slug: str) -> None:
    analysis, (product, _) = files.load(layout.analysis(slug)), read_product(layout.packs(slug))
    for path in layout.figures(slug, layout.PACK_FIGURES):
        files.write(path, encode(draw(path.stem, analysis=analysis, product=product)))
