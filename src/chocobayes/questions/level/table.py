"""Build summary.csv, which has a row for each product."""

from typing import Any

import pandas as pd

from chocobayes.present.tables import probability, rounded, with_ends
from chocobayes.questions import registry
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.shortfall import Shortfall
from chocobayes.questions.study import Study
from chocobayes.text import slug

NEXT_PACK = ("next_median", "next_lower", "next_upper")


def summary(study: Study) -> pd.DataFrame:
    """Build a row for each product, from the columns that each question adds."""
    parts = registry.functions("table", "summary_columns").values()
    rows = [{k: v for part in parts for k, v in part(a).items()} for a in study.analyses]
    return pd.DataFrame(rows, dtype=object)


def summary_columns(analysis: Analysis) -> dict[str, Any]:
    """Return the columns that tell a product's level, its verdict and how it has moved."""
    answer, label = analysis.answer, analysis.label
    more, movement = answer.to_precision, answer.movement
    grams, per_cent = analysis.margins or (None, None)
    return {
        "product": analysis.name,
        "label_weight": label,
        "n": analysis.n,
        "sample_mean": analysis.sample_mean,
        "sample_sd": analysis.sample_sd,
        **with_ends("mean", rounded(answer.mean)),
        "p_mean_below_label": probability(answer.chance_mean_below_label),
        "model": answer.shape.name,
        "packs_used": answer.packs,
        **with_ends("margin", rounded(grams)),
        **with_ends("margin_percent", rounded(per_cent)),
        **dict(zip(NEXT_PACK, rounded(answer.next_pack), strict=True)),
        **_shortfall(answer.under_label, "short"),
        "tolerance_limit": answer.under_limit and answer.under_limit.weight,
        **_shortfall(answer.under_limit, "under_limit"),
        "precision": answer.precision,
        "packs_needed": more and more.packs,
        "prior_sensitive": answer.moves_with_prior,
        "converged": answer.shape.converged,
        "scale_step": answer.step,
        "folder": f"products/{slug(analysis.name)}",
        "unit": analysis.unit.base,
        "lots": answer.lots,
        "lot_sd": rounded(answer.lot_sd)[0],
        "pack_sd": rounded(answer.pack_sd)[0],
        "lots_needed": more and more.lots,
        "p_changed": probability(movement.p_changed),
        "set_apart": len(answer.outliers),
        "verdict": answer.verdict,
        "unsure_because": answer.doubt,
        "trend": movement.trend,
        **with_ends("shift", rounded(movement.shift)),
        "packs_to_settle": answer.to_settle and answer.to_settle.packs,
    }


def _shortfall(shortfall: Shortfall | None, prefix: str) -> dict[str, Any]:
    share = map(probability, shortfall.share) if shortfall else [None] * 3
    observed = shortfall and shortfall.observed
    return {f"{prefix}_observed": observed, **with_ends(f"{prefix}_share", share)}
