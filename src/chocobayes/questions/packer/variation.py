"""How lots and packs vary on the line as it now runs, leaving out its mishaps."""

import numpy as np

from chocobayes.arrays import Array, Floats, Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.models.level import fit_level
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.lots.fit import Lots
from chocobayes.questions.packer.scatter import Scatter, fit_scatter

MISHAP_SDS = 7.0  # an erratic lot with a pack this far out shows a fault, and not the packs' tail


def current_spreads(product: Product, analysis: Analysis, config: AnalysisConfig) -> Parameters:
    """Return the level model's draws of the spreads that a filler must leave room for.

    They leave out freak lots, and those from before a repair. A movement of the level that is not
    sure counts as variation between lots, since nobody would adjust the filler for it. Only the
    draws in which lots differ at all are kept, as no line's lots are exactly alike.
    """
    lots, answer = analysis.lots, analysis.answer
    typical = lots.current & ~_freaks(lots)
    has_changed = any(change.is_sure for change in answer.movement.changes)
    draws = answer.draws
    if not typical.all() or (answer.level.p_changed is not None and not has_changed):
        packs = product.take(typical[product.lots.pruned().codes])
        settings = config.model_copy(update={"find_changes": has_changed})
        draws = fit_level(packs, answer.prior, settings).draws
    differ = (draws["lot_sd"] > 0) | ~draws["lot_sd"].any()
    return {name: np.resize(draws[name][differ], len(differ)) for name in ("lot_sd", "pack_sd")}


def current_scatter(product: Product, analysis: Analysis, draws: Parameters) -> Scatter:
    """Fit the shape of the packs that were not set apart, in the current lots that ran as usual."""
    lots, answer, lot = analysis.lots, analysis.answer, product.lots.pruned().codes
    # One pack cannot show that its lot was off, so it is measured from the level.
    residuals = product.weights - np.where(lots.n > 1, lots.expected, lots.limits.centre)[lot]
    wild = answer.level.usual & (np.abs(residuals) > MISHAP_SDS * lots.limits.usual_sd[lot])
    mishaps = _freaks(lots) | (lots.erratic & (np.bincount(lot, wild) > 0))
    packs = answer.level.usual & (lots.current & ~mishaps)[lot]
    n, pack_sd = lots.n[lot[packs]], draws["pack_sd"]
    ratio = np.median(pack_sd) ** 2 / max(np.median(draws["lot_sd"]) ** 2, 1e-18)
    return fit_scatter(residuals[packs], (n > 1) / (n + ratio), n, answer.step, pack_sd)


def widening(lots: Lots, scatter: Scatter) -> Floats:
    """Return how many times as far as today's usual packs each lot's packs scatter."""
    sd = np.where(lots.erratic, lots.sd, lots.limits.usual_sd)
    typical, most = np.quantile(scatter.sd, [0.5, 0.99])
    return np.where((sd > most) | (~lots.current & (lots.n > 1)), sd / typical, 1)


def _freaks(lots: Lots) -> Array:
    """Mask the lots that are far off. One pack cannot show that, as it may be the packs' tail."""
    return lots.limits.far & lots.unusual & (lots.n > 1)
