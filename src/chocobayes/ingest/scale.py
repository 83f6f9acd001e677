"""Tell the step of a scale from its readings."""

import numpy as np

from chocobayes.arrays import Array, Floats

STRAYS = 0.05  # the share of readings that may have been typed or worked out with more decimals
CHANCE = 1e-3  # how rarely a finer scale may give readings that pass for a coarser one's


def decimal_step(readings: Floats) -> float:
    """Return the last decimal place in use, such as 0.1 for 29.3 and 29, ignoring float noise."""
    noise = 16 * float(np.spacing(np.abs(readings).max()))
    step, places = 1.0, 0
    while step > 1000 * noise and np.abs(readings - readings.round(places)).max() > noise:
        places += 1
        step = 10.0**-places
    return step


def scale_step(readings: Floats) -> float:
    """Return the decimal step, or a multiple (0.5 g, 2 g, 50 g) that many readings agree on."""
    values, counts = _without_strays(*np.unique(readings, return_counts=True))
    step = decimal_step(values)
    witnesses = int(counts.sum() - counts.max()) - 1
    common = int(np.gcd.reduce(np.rint((values - values[0]) / step).astype(np.int64)))
    if common <= 1:
        return step
    for multiple in sorted((m * 10**k for k in range(7) for m in (1, 2, 5, 25)), reverse=True):
        fits = common % multiple == 0 and multiple * step <= 0.1 * np.abs(values).max()
        if fits and witnesses * np.log(multiple) >= -np.log(CHANCE):
            return multiple * step
    return step


def _without_strays(values: Floats, counts: Array) -> tuple[Floats, Array]:
    """Leave out the few readings that have more decimals than all the rest."""
    for places in range(round(-np.log10(decimal_step(values)))):
        fits = np.abs(values - values.round(places)) <= 16 * np.spacing(np.abs(values).max())
        usual, strays = counts[fits], counts[~fits].sum()
        # Readings that nearly all agree, such as 29.0, say nothing about the step.
        if strays <= STRAYS * (usual.sum() - usual.max(initial=0)):
            return values[fits], usual
    return values, counts


def scale_steps(files: list[Floats]) -> list[float]:
    """Return a step for each file of one product's readings.

    A file gets a coarser step than the rest only on strong evidence, since a short file from a
    fine scale may hold round numbers by chance.
    """
    shared = scale_step(np.concatenate(files))
    steps = []
    for readings in files:
        own = scale_step(readings) if len(files) > 1 else shared
        evidence = (len(readings) - 1) * np.log(own / shared) + 1e-9
        steps.append(own if evidence >= -np.log(CHANCE) else shared)
    return steps
