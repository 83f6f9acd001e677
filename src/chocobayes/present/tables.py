"""The result tables' rows and columns."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from chocobayes.inference.diagnostics import Diagnostics
from chocobayes.inference.interval import Interval
from chocobayes.ingest.findings import Skip
from chocobayes.present import wording
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.identify.fit import Identification
from chocobayes.questions.labels.fit import find_label_cuts
from chocobayes.questions.level.fit import Shortfall
from chocobayes.questions.lots.table import lot_table
from chocobayes.questions.packer.fit import Packer
from chocobayes.questions.pieces.fit import across_labels
from chocobayes.questions.rates.fit import Rate
from chocobayes.text import slug

LEAST_PROBABILITY = 1e-9  # tables, too, never claim certainty
SPARE_DIGITS = 2  # beyond those of the report, to calculate with


def estimates(analyses: list[Analysis]) -> pd.DataFrame:
    rows = []
    for analysis in analyses:
        for fit in analysis.article.fits:
            for method, intervals in fit.estimates.items():
                for name, interval in intervals.items():
                    checks = *_diagnostics(fit.diagnostics[name]), fit.converged
                    key = analysis.name, fit.n, fit.model, method, name
                    rows.append((*key, *interval, *(checks if method == "emcee" else [None] * 4)))
    columns = "product n model method parameter estimate lower upper ess ess_tail r_hat converged"
    return _table(rows, columns)


def checks(analyses: list[Analysis]) -> pd.DataFrame:
    rows = [
        (a.name, f.n, f.model, round(f.log_evidence, 5), f.converged)
        + ((round(f.gap, 5), f.agrees) if "exact" in f.estimates else (None, None))
        for a in analyses
        for f in a.article.fits
    ]
    return _table(rows, "product n model log_evidence converged gap_to_exact agrees_with_exact")


def summary(analyses: list[Analysis]) -> pd.DataFrame:
    return pd.DataFrame([_summary_row(analysis) for analysis in analyses], dtype=object)


def changes(analyses: list[Analysis]) -> pd.DataFrame:
    """A new label is a change at the first pack of the product that bears it."""
    cuts = {cut.new: cut for cut in find_label_cuts(analyses)}
    rows: list[tuple[Any, ...]] = []
    for a in analyses:
        digits = wording.places(a.answer.mean.width) + SPARE_DIGITS
        if cut := cuts.get(a.name):
            means = round(cut.before.estimate, digits), round(cut.after.estimate, digits)
            facts = _probability(cut.probability), cut.label_before, cut.label_after
            rows.append((a.name, 1, wording.day(cut.date), *means, *facts))
        for change in a.answer.history.changes:
            means = round(change.before, digits), round(change.after, digits)
            where = a.name, change.first_pack + 1, wording.day(change.date)
            rows.append((*where, *means, _probability(change.probability), a.label, a.label))
    columns = "product first_pack measure_date mean_before mean_after"
    return _table(rows, f"{columns} probability label_before label_after")


def rates(results: list[Rate]) -> pd.DataFrame:
    rows = [
        (rate.name, step.n, step.hits, *step.interval, step.marginal_likelihood)
        for rate in results
        for step in rate.steps
    ]
    return _table(rows, "rate n hits estimate lower upper marginal_likelihood")


def groups(analyses: list[Analysis], results: list[Rate]) -> pd.DataFrame:
    named = [(a.name, str(c.kind), c) for a in analyses for c in a.groups]
    named += [("", rate.name, c) for rate in results for c in rate.groups]
    rows = [
        (
            *(product, quantity, comparison.column, group.name, group.packs),
            *_rounded(group.mean, *Interval._fields).values(),
            *(_probability(group.p_above_rest), group.stands_out),
            *_rounded(group.difference, *Interval._fields).values(),
        )
        for product, quantity, comparison in named
        for group in comparison.groups
    ]
    columns = "product quantity column value n estimate lower upper p_above_rest stands_out"
    return _table(rows, f"{columns} difference difference_lower difference_upper")


def pieces(analyses: list[Analysis]) -> pd.DataFrame:
    named, rows = {a.name: a.pieces for a in analyses}, []
    former = {cut.new: named[cut.old] for cut in find_label_cuts(analyses)}
    for a in analyses:
        if counts := a.pieces:
            mean = _rounded(counts.mean, *Interval._fields).values()
            weight = counts.piece_weight and float(f"{counts.piece_weight:.5g}")
            change: tuple[float | None, ...] = (None, None, None)
            if counts.changes:
                last = counts.changes[-1]
                change = last.first_pack + 1, round(last.before, 3), round(last.after, 3)
            elif moved := across_labels(former.get(a.name), counts):
                change = 1, round(moved[0], 3), round(moved[1], 3)
            rows.append((a.name, counts.counted, *mean, weight, *change))
    return _table(
        rows, "product n mean lower upper piece_weight first_pack pieces_before pieces_after"
    )


def identified(packs: pd.DataFrame, result: Identification) -> pd.DataFrame:
    """A row for each pack and product, a pack's likeliest product first."""
    columns = "file line product prior probability net_weight like_none"
    posterior = result.update.posterior
    order = np.argsort(-posterior, axis=1, kind="stable")
    table = packs.take(np.arange(len(packs)).repeat(len(result.products))).assign(
        product=np.array(result.products, dtype=object)[order.ravel()],
        prior=result.update.prior[order.ravel()],
        probability=_uncertain(np.take_along_axis(posterior, order, 1).ravel()).round(12),
        like_none=result.like_none.repeat(len(result.products)),
    )
    return table[columns.split() + ["sheet"] * ("sheet" in table)]


def skipped(skips: list[Skip]) -> pd.DataFrame:
    return pd.DataFrame(skips, columns=Skip._fields)


# The tables of answers that every run writes, by name. One with nothing to say has only its header.
TABLES: dict[str, Callable[[list[Analysis], list[Rate]], pd.DataFrame]] = {
    "summary": lambda analyses, _: summary(analyses),
    "estimates": lambda analyses, _: estimates(analyses),
    "changes": lambda analyses, _: changes(analyses),
    "lots": lambda analyses, _: lot_table(analyses),
    "checks": lambda analyses, _: checks(analyses),
    "rates": lambda _, results: rates(results),
    "groups": groups,
    "pieces": lambda analyses, _: pieces(analyses),
}


def _diagnostics(diagnostics: Diagnostics) -> tuple[int | None, int | None, float]:
    ess, ess_tail = (None if np.isnan(size) else round(size) for size in diagnostics[:2])
    return ess, ess_tail, round(diagnostics.r_hat, 5)


def _table(rows: list[Any], columns: str) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns.split(), dtype=object)


def _uncertain(probability: Any) -> Any:
    return np.clip(probability, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)


def _probability(value: float | None) -> float | None:
    """Three significant digits of the distance from certainty."""
    if value is None:
        return None
    value = float(_uncertain(value))
    return round(value, 2 - int(np.floor(np.log10(min(value, 1 - value)))))


def _rounded(interval: Interval | None, *names: str) -> dict[str, float | None]:
    """To about a thousandth of the interval's width."""
    if interval is None:
        return dict.fromkeys(names)
    decimals = wording.places(interval.width) + SPARE_DIGITS
    return {name: round(value, decimals) for name, value in zip(names, interval, strict=True)}


def _shortfall(shortfall: Shortfall | None, prefix: str) -> dict[str, float | None]:
    names = [f"{prefix}_{end}" for end in ("observed", "share", "share_lower", "share_upper")]
    if shortfall is None:
        return dict.fromkeys(names)
    return dict(zip(names, [shortfall.observed, *map(_probability, shortfall.share)], strict=True))


def _summary_row(analysis: Analysis) -> dict[str, Any]:
    answer, label = analysis.answer, analysis.label
    grams, per_cent = analysis.margins or (None, None)
    return {
        "product": analysis.name,
        "label_weight": label,
        "n": analysis.n,
        "sample_mean": analysis.sample_mean,
        "sample_sd": analysis.sample_sd,
        **_rounded(answer.mean, "mean", "mean_lower", "mean_upper"),
        "p_mean_below_label": _probability(answer.chance_mean_below_label),
        "model": answer.choice.model,
        "packs_used": answer.packs,
        **_rounded(grams, "margin", "margin_lower", "margin_upper"),
        **_rounded(per_cent, "margin_percent", "margin_percent_lower", "margin_percent_upper"),
        **_rounded(answer.next_pack, "next_median", "next_lower", "next_upper"),
        **_shortfall(answer.under_label, "short"),
        "tolerance_limit": answer.under_limit and answer.under_limit.weight,
        **_shortfall(answer.under_limit, "under_limit"),
        "precision": answer.precision,
        "packs_needed": answer.packs_needed,
        "prior_sensitive": answer.moves_with_prior,
        "converged": answer.converged,
        "scale_step": answer.step,
        "folder": f"products/{slug(analysis.name)}",
        "unit": analysis.unit.base,
        "lots": answer.lots,
        "lot_sd": _rounded(answer.lot_sd, "sd", "lower", "upper")["sd"],
        "pack_sd": _rounded(answer.pack_sd, "sd", "lower", "upper")["sd"],
        "lots_needed": answer.lots_needed,
        "p_changed": _probability(answer.history.p_changed),
        "set_apart": len(answer.slips),
        **_fill_target(analysis.packer),
    }


def _fill_target(packer: Packer | None) -> dict[str, float | None]:
    """Where too few lots or packs show the spread, only the interval is given."""
    if packer is None:
        return {}
    fill, names = packer.fill, ("fill_target", "fill_target_lower", "fill_target_upper")
    cells = _rounded(fill.target if fill else None, *names)
    if packer.doubt or not fill:
        return cells | {"fill_target": None, "giveaway": None}
    return cells | {"giveaway": _rounded(fill.giveaway, "it", "lower", "upper")["it"]}
