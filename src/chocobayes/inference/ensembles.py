"""Independent ensembles of walkers, which emcee moves by Metropolis-Hastings steps.

A proposed point does not depend on where its walker is. This is the independence sampler of Tierney
(1994), "Markov chains for exploring posterior distributions", Annals of Statistics 22(4). We supply
the proposal; emcee evaluates the posterior, accepts or rejects, and keeps the chains.
"""

import numpy as np
from scipy.special import logsumexp

from chocobayes.arrays import Floats
from chocobayes.inference.posterior import LogPosterior
from chocobayes.inference.proposal import Mixture, StudentT

ENSEMBLES = 4
OVERDISPERSION = 2.0  # of the walkers' first points, as a multiple of the posterior's covariance
SLACK = 1.1  # likewise, of a proposal that is not refitted because the start is already exact


class Ensembles:
    """The ensembles of walkers that sample one posterior.

    Each ensemble has its own proposal. They share one emcee sampler, which steps all at once.
    """

    def __init__(self, posterior: LogPosterior, rng: np.random.Generator) -> None:
        """Start the ensembles apart and too wide, so that R-hat can tell if they fail to meet."""
        import emcee  # slow to import, and only fitting needs it

        self._posterior, self._rng = posterior, rng
        centre, covariance = posterior.start()
        centres = np.tile(centre, (ENSEMBLES, 1))
        covariances = np.tile(covariance, (ENSEMBLES, 1, 1))
        apart = rng.standard_normal(centres.shape) @ np.linalg.cholesky(covariance).T / 2
        scattered = StudentT(centres + apart, OVERDISPERSION * covariances)
        self._whole = scattered if posterior.refits else StudentT(centres, SLACK * covariances)
        self._proposal: StudentT | Mixture = self._whole

        points = np.concatenate(scattered.draw(posterior.walkers, rng))
        seeded = np.random.RandomState(rng.integers(2**32)).get_state()
        self._state = emcee.State(points, random_state=seeded)
        self._sampler = emcee.EnsembleSampler(
            *points.shape,
            self._log_posterior,
            moves=emcee.moves.MHMove(self._propose),
            vectorize=True,
        )
        # The log densities of the points that were proposed in the last advance.
        self._log_posteriors: list[Floats] = []
        self._log_proposals: list[Floats] = []

    def advance(self, draws: int, thin_by: int = 1) -> Floats:
        """Return draws `thin_by` steps apart, shaped (ensemble, walker, draw, coordinate)."""
        self._log_posteriors, self._log_proposals = [], []
        self._sampler.reset()
        with np.errstate(all="ignore"):  # a point far out in the tails may overflow
            self._state = self._sampler.run_mcmc(
                self._state, draws, thin_by=thin_by, skip_initial_state_check=True
            )
        by_walker = self._sampler.get_chain().swapaxes(0, 1)
        return by_walker.reshape(ENSEMBLES, -1, *by_walker.shape[1:])

    def refit(self, path: Floats, as_mixture: bool = False) -> None:
        """Fit each ensemble's proposal to where its own walkers have been."""
        points = path.reshape(ENSEMBLES, -1, path.shape[-1])
        self._whole = self._whole.refitted(points)
        self._proposal = Mixture.fitted(self._whole, points) if as_mixture else self._whole

    @property
    def acceptance(self) -> float:
        """The share of the last advance's proposals that were accepted."""
        return float(self._sampler.acceptance_fraction.mean())

    @property
    def stranded(self) -> bool:
        """Whether some walker has yet to find a point that the posterior allows."""
        return not np.isfinite(self._state.log_prob).all()

    def log_evidence(self) -> float:
        """Estimate the log evidence by importance sampling from the last advance's proposals."""
        log_weights = np.subtract(self._log_posteriors, self._log_proposals)
        log_mean = float(logsumexp(log_weights) - np.log(log_weights.size))
        return log_mean if np.isfinite(log_mean) else np.nan

    def _propose(self, current: Floats, _random: object) -> tuple[Floats, Floats]:
        """Return a new point for each walker, and the log of its Hastings ratio."""
        points = self._proposal.draw(self._posterior.walkers, self._rng)
        forward = self._proposal.log_density(points).ravel()
        backward = self._proposal.log_density(current.reshape(points.shape)).ravel()
        self._log_proposals.append(forward)
        return points.reshape(current.shape), backward - forward

    def _log_posterior(self, points: Floats) -> Floats:
        """Return the log posterior, or minus infinity where it is not a finite number."""
        values = self._posterior.log_posterior(points)
        values = np.where(np.isfinite(values), values, -np.inf)
        self._log_posteriors.append(values)
        return values
