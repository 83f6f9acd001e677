"""Rates in sentences."""

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.rates.fit import Rate


def rate(result: Rate, mass: float) -> str:
    last = result.steps[-1]
    interval, packs = last.interval, w.packs(last.n)
    if not last.n:
        return _("No pack has a value for it yet.")
    if not last.hits:
        bound = interval.upper  # as in rates.csv and the figure
        return _(
            "None in {packs}, so the rate is under {bound} with {chance} probability. It may be "
            "far lower, so there is no telling yet how many packs to buy.",
            packs=packs,
            bound=w.per_cent(bound, bound / 2),
            chance=w.mass((1 + mass) / 2),
        )
    estimate, span = w.rate(interval)
    seen = _(
        "{hits} of {packs}; the rate is estimated at {estimate} ({mass} credible interval {span}).",
        hits=f"{last.hits:,}",
        packs=packs,
        estimate=estimate,
        mass=w.mass(mass),
        span=span,
    )
    return w.paragraph([seen, *(_to_buy(k, *n) for k, n in result.packs_to_buy.items())])


def prior(result: Rate) -> str:
    given = result.prior
    facts = {"name": w.name(result.name), "evidence": f"{result.steps[-1].marginal_likelihood:.4g}"}
    if given.weights is None:
        return _(
            "{name} starts from Beta({alpha}, {beta}); its marginal likelihood is {evidence}.",
            alpha=w.plain(given.alpha),
            beta=w.plain(given.beta),
            **facts,
        )
    table = [f"{w.plain(x, 4)}: {w.plain(y, 4)}" for x, y in sorted(given.weights.items())]
    return _(
        "{name} starts from straight lines between these rates and weights: {table}. "
        "Its marginal likelihood is {evidence}.",
        table=", ".join(table),
        **facts,
    )


def _to_buy(hits: int, even: int | None, likely: int | None) -> str:
    even_packs, likely_packs = (
        w.packs(n) if n else _("more packs than exist") for n in (even, likely)
    )
    return ngettext(
        "For {n} hit, buy {even} for an even chance, or {likely} for 90%.",
        "For {n} hits, buy {even} for an even chance, or {likely} for 90%.",
        hits,
        even=even_packs,
        likely=likely_packs,
    )
