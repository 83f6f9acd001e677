"""Hash packs for comparing files, and work out how surprising a match of each would be."""

import numpy as np
from pandas.util import hash_array

from chocobayes.arrays import Array, Floats, positions_of_each
from chocobayes.ingest.packs.packs import Packs

NEW_DATE = 1.5  # the surprise in two files moving on to the same date
SDS_WIDE = 3.0  # two normal readings agree about as often as two spread evenly over so many sds
_BASE = 0x9E3779B97F4A7C15  # of the rolling hash; odd, so that it has an inverse modulo 2**64


class Rows:
    """All packs, in the order of their files. `source` numbers the files, and never falls."""

    def __init__(self, packs: Packs) -> None:
        source, product, weight, date = packs.source, packs.product.codes, packs.net, packs.date
        self.source = source
        self.occasion = hash_array(hash_array(date.view("i8")) + product.astype("u8"))
        self.keys = hash_array(self.occasion + hash_array(weight))  # product, date and weight
        self.chance = np.empty(len(source))  # that another pack of the product reads the same
        for rows in positions_of_each(product):
            self.chance[rows] = _chance_of_same(weight[rows], packs.step[rows])
        # The sum of the surprises before each row, and after the last.
        self.surprise_before = np.r_[0, _surprises(source, weight, date, self.chance).cumsum()]
        # Running sums of key × base ** position. Dividing by the start's power shifts a run back.
        powers = np.full(len(source), _BASE, "u8").cumprod()
        self._sums = np.r_[np.zeros(1, "u8"), (self.keys * powers).cumsum()]
        self._inverse_powers = np.full(len(source), pow(_BASE, -1, 2**64), "u8").cumprod()

    def digest(self, starts: Array, stops: Array) -> Array:
        """Hash the keys in each run of rows, giving the same wherever the run stands."""
        return (self._sums[stops] - self._sums[starts]) * self._inverse_powers[starts]


def _chance_of_same(weights: Floats, steps: Floats) -> Floats:
    """Estimate the chance of an equal reading, from the scale's step or from its frequency."""
    by_spread = steps / (SDS_WIDE * weights.std() + steps)
    _, which, counts = np.unique(weights, return_inverse=True, return_counts=True)
    besides_the_pair = counts[which] - 2  # the row and its suspected copy prove nothing
    return np.maximum(by_spread, besides_the_pair / len(weights))


def _surprises(source: Array, weight: Floats, date: Array, chance: Floats) -> Floats:
    starts_a_file = np.r_[True, np.diff(source) != 0]
    # A row equal to the one above is less surprising where that is common, as in a sorted sheet.
    as_above = ~starts_a_file & (weight == np.roll(weight, 1))
    habit = np.bincount(source, as_above) / np.maximum(np.bincount(source) - 1, 1)
    chance = np.where(as_above, np.maximum(chance, habit[source]), chance)
    starts_a_date = ~np.isnat(date) & (starts_a_file | (date != np.roll(date, 1)))
    return -np.log(chance) + NEW_DATE * starts_a_date
