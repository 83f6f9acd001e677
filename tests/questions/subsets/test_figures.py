"""The figures of growing subsets."""

import numpy as np
import pytest
from awkward import analysed, figure_of
from legibility import assert_legible


def test_learning_starts_from_the_prior_on_a_linear_axis_that_shows_the_narrowing():
    figure = figure_of("a long log", "subsets")
    text = assert_legible(figure)
    # 28 ± 1.645 × 10 for the mean, and the middle 90% of 0 to 100 for the sd.
    assert "n = 0" in text and "12 to 44" in text and "5 to 95" in text
    mean = figure.axes[0]
    widths = [np.ptp(path.vertices[:, 0]) for path in mean.collections[0].get_paths()]
    fits = analysed("a long log").subsets.normal_fits
    assert widths[1:] == pytest.approx([fit.best["mean"].width for fit in fits])
    assert mean.get_xscale() == "linear"
    assert np.ptp(mean.get_xlim()) < 100 * widths[-1]
    for tick in mean.get_xticklabels():
        assert float(tick.get_text()) == pytest.approx(tick.get_position()[0])
