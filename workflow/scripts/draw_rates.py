"""Draw each rate's posterior sharpening."""

from chocobayes.present.figures.catalogue import draw, encode
from chocobayes.project import files, layout


def main() -> None:
    config = files.load(layout.OVERVIEW).config
    files.write(
        layout.RATES_FIGURE, encode(draw("rates", rates=files.load(layout.RATES), config=config))
    )
