"""What the sampler needs to know about a model."""

from abc import ABC, abstractmethod
from typing import ClassVar

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import SamplerConfig


class LogPosterior(ABC):
    """A log posterior density over a few unbounded coordinates, held in an array's last axis."""

    name: ClassVar[str]
    reported: tuple[str, ...] = ("mean", "sd")  # the parameters whose diagnostics must be met
    walkers: int = 128  # in each ensemble
    refits: int = 2  # how often the proposal is fitted to the walkers during warm-up
    packs: int  # joins the seed, so that subsets of the same packs get draws of their own

    def wanted_ess(self, config: SamplerConfig) -> int:
        """Return the effective sample size that a fit of this model must reach."""
        return config.ess

    @abstractmethod
    def parameters(self, coordinates: Floats) -> Parameters:
        """Convert coordinates to named parameters, which include the `reported` ones."""

    @abstractmethod
    def log_posterior(self, coordinates: Floats) -> Floats:
        """Return the log of prior times likelihood, scaled so that its integral is the evidence."""

    @abstractmethod
    def start(self) -> tuple[Floats, Floats]:
        """Return a rough centre and covariance of the posterior, from which sampling starts."""
