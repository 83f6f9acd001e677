"""Posterior densities, alone and in rows."""

import numpy as np
import pytest
from legibility import assert_legible
from scipy.special import ndtr, ndtri

from chocobayes.inference.interval import Interval
from chocobayes.present.figures import densities
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.style import our_settings

SHARES = ndtr(np.linspace(-3.5, 3.5, 41))


def test_a_density_has_the_density_that_its_quantiles_came_from():
    quantiles = np.exp(0.5 * ndtri(SHARES))  # lognormal
    drawn = Density.from_quantiles(quantiles, SHARES, Interval(1))
    density = np.exp(-2 * np.log(drawn.x) ** 2) / drawn.x
    assert drawn.heights == pytest.approx(density / density.max(), abs=0.01)


def test_an_intervals_text_lies_in_the_band_of_its_own_row():
    rows = [
        Density.from_quantiles(sd * ndtri(SHARES), SHARES, Interval(0, -1.6 * sd, 1.6 * sd))
        for sd in (3, 1, 0.2)
    ]
    with our_settings():
        canvas = Canvas("")
        [axes] = canvas.row(height=3 * densities.ROW)
        axes.set_xlim(-3, 3)
        floors = densities.draw_rows(axes, rows, ["−4.8 to 4.8 g", "(−1.6〜1.6 g)", "狭い"], 0.9)
        assert_legible(canvas.finish())
    for floor, text in zip(floors, axes.texts, strict=True):
        box = text.get_window_extent().transformed(axes.transData.inverted())
        assert floor < box.y0 < box.y1 < floor + densities.TOP
