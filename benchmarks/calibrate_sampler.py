"""Whether the sampler converges on awkward packs, and whether its intervals hold the truth.

    python benchmarks/calibrate_sampler.py

All packs are simulated, for a 28 g label. It takes about a minute and a half.
"""

import sys
from itertools import product
from pathlib import Path

from chocobayes.models.normal import Normal
from chocobayes.models.skewed import Skewed

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from independent_packs import KINDS, SIZES, STEPS, coverage, fit_awkward

TRIALS = 500


def main():
    fits = {case: fit_awkward(*case) for case in product(KINDS, SIZES, STEPS)}
    missed = [(*case, fit.model) for case in fits for fit in fits[case] if not fit.converged]
    print(f"{len(fits)} awkward data sets, {sum(map(len, fits.values()))} fits. Missed: {missed}")
    cases = [(Normal, n, 1e-9) for n in (1, 3, 30)] + [(Normal, 5, 50.0)]
    for kind, n, step in [*cases, (Skewed, 10, 1e-9), (Skewed, 100, 1e-9)]:
        mean, sd = coverage(kind, n, step, TRIALS)
        print(f"{kind.name}, {n} packs, step {step:g}: mean {mean:.1%}, sd {sd:.1%} of {TRIALS}")


if __name__ == "__main__":
    main()
