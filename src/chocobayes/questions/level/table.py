"""Build summary.csv, which has a row for each product."""

from typing import Any

import pandas as pd

from chocobayes.present.tables import probability, rounded
from chocobayes.questions import registry
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.shortfall import Shortfall
from chocobayes.questions.study import Study
from chocobayes.text import slug


def summary(study: Study) -> pd.DataFrame:
    """Build a row for each product, from the columns that each question adds."""
    parts = registry.functions("table", "summary_columns").values()
    rows = [{k: v for part in parts for k, v in part(a, study).items()} for a in study.analyses]
    return pd.DataFrame(rows, dtype=object)


def summary_columns(analysis: Analysis, study: Study) -> dict[str, Any]:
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
        **rounded(answer.mean, "mean", "mean_lower", "mean_upper"),
        "p_mean_below_label": probability(answer.chance_mean_below_label),
        "model": answer.choice.model,
        "packs_used": answer.packs,
        **rounded(grams, "margin", "margin_lower", "margin_upper"),
        **rounded(per_cent, "margin_percent", "margin_percent_lower", "margin_percent_upper"),
        **rounded(answer.next_pack, "next_median", "next_lower", "next_upper"),
        **_shortfall(answer.under_label, "short"),
        "tolerance_limit": answer.under_limit and answer.under_limit.weight,
        **_shortfall(answer.under_limit, "under_limit"),
        "precision": answer.precision,
        "packs_needed": more and more.packs,
        "prior_sensitive": answer.moves_with_prior,
        "converged": answer.converged,
        "scale_step": answer.step,
        "folder": f"products/{slug(analysis.name)}",
        "unit": analysis.unit.base,
        "lots": answer.lots,
        "lot_sd": rounded(answer.lot_sd, "sd", "lower", "upper")["sd"],
        "pack_sd": rounded(answer.pack_sd, "sd", "lower", "upper")["sd"],
        "lots_needed": more and more.lots,
        "p_changed": probability(movement.p_changed),
        "set_apart": len(answer.outliers),
        "verdict": answer.verdict,
        "unsure_because": answer.doubt,
        "trend": movement.trend,
        **rounded(movement.shift, "shift", "shift_lower", "shift_upper"),
        "packs_to_settle": answer.to_settle and answer.to_settle.packs,
    }


def _shortfall(shortfall: Shortfall | None, prefix: str) -> dict[str, float | None]:
    names = [f"{prefix}_{end}" for end in ("observed", "share", "share_lower", "share_upper")]
    if shortfall is None:
        return dict.fromkeys(names)
    return dict(zip(names, [shortfall.observed, *map(probability, shortfall.share)], strict=True))
