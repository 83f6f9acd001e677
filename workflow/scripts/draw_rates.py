"""Draw each rate's posterior sharpening."""

from chocobayes.present.figures.across import rates
from chocobayes.present.figures.canvas import png
from chocobayes.project import files, layout


def main() -> None:
    mass = files.load(layout.OVERVIEW).config.credible_mass
    files.write(layout.RATES_FIGURE, png(rates(files.load(layout.RATES), mass)))
