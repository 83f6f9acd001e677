"""The level of a product over time: one state-space model, which gives every headline answer.

Packs are weighed on occasions t = 1, 2, ..., which lie `gap` apart. With `sd` the total sd of a
pack about the level, and `share` the lots' part of its variance,

    weight       = level[t] + excursion[t] + lot effect + noise
    level[t]     = level[t-1] + slope[t] * gap + wander + jump
    slope[t]     = slope[t-1], or a new slope
    excursion[t] = excursion[t-1], or a new excursion, or 0 once it has ended

    lot effect ~ Normal(0, share * sd^2), which may be AR(1) from lot to lot
    noise      ~ Normal(0, (1 - share) * sd^2)

At most one event comes before an occasion: a jump, a new slope, or the start or the end of an
excursion. Every random term is normal with a variance in proportion to sd^2, and `dynamics` holds
their priors. Given the events the model is linear and normal, so this is a multi-process dynamic
linear model (Harrison and Stevens 1976, "Bayesian forecasting").

`series` puts the packs on occasions and sets outliers apart, `filtering` weighs the histories of
events, `today` integrates the sd on a grid, and `smoothing` draws the level's path in hindsight.
"""

from chocobayes.models.level.fit import fit_level, level_today
from chocobayes.models.level.result import Change, Level, Path

__all__ = ["Change", "Level", "Path", "fit_level", "level_today"]
