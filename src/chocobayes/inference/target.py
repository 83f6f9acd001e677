"""What the sampler needs of a posterior."""

from abc import ABC, abstractmethod
from typing import ClassVar

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import SamplerConfig


class Target(ABC):
    """A density over a few unbounded coordinates, held in the last axis of an array."""

    name: ClassVar[str]
    reported: tuple[str, ...] = ("mean", "sd")  # the parameters whose diagnostics must be met
    walkers: int = 256  # in each ensemble; an even number
    refits: int = 3  # of the proposal during warm-up
    steps: int = 32  # kept at the first try; usually enough for the default ESS
    batch: int = 8192  # about how many points `log_posterior` is given at once
    packs: int  # joins the seed, so that subsets of the same packs get draws of their own

    def ess_target(self, config: SamplerConfig) -> int:
        return config.ess

    @abstractmethod
    def parameters(self, coordinates: Floats) -> Parameters:
        """Named parameters, among them the `reported` ones."""

    @abstractmethod
    def log_posterior(self, coordinates: Floats) -> Floats:
        """Log of prior times likelihood in these coordinates. Its integral is the evidence."""

    @abstractmethod
    def start(self) -> tuple[Floats, Floats]:
        """A rough centre and covariance of the posterior, to scatter the walkers."""
