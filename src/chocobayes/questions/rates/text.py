"""Rates in sentences."""

from collections import defaultdict

from chocobayes.config.keys import RatePrior
from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.rates.fit import Rate
from chocobayes.questions.study import Study
from chocobayes.text import tidy


def console_lines(study: Study) -> list[str]:
    """Return a line for each rate, and then which packs they leave out."""
    mass = study.config.credible_mass
    return [*(w.about(tidy(r.name), rate(r, mass)) for r in study.rates), *left_out(study)]


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe the model of the rates, if there are any."""
    if not study.rates:
        return []
    priors = _once_each({r.name: _prior(r.prior) for r in study.rates})
    model = _(
        "Hits are binomial. An estimate is the posterior mean, and the packs to buy allow for the "
        "rate being uncertain."
    )
    return [(_("Rates"), w.paragraph([model, *priors]))]


def left_out(study: Study) -> list[str]:
    """Say how many packs the rates count, and why they leave out any others."""
    return _once_each({r.name: _left_out(r, study) for r in study.rates})


def rate(result: Rate, mass: float) -> str:
    """Say what a rate is, and how many packs to buy for the hits that are wanted."""
    last = result.steps[-1]
    interval, packs = last.interval, w.packs(last.n)
    if not last.n:
        return _("No pack has a value for it yet.")
    if not last.hits:
        return _(
            "None in {packs}, so the rate is under {bound} with {chance} probability. It may be "
            "far lower.",
            packs=packs,
            bound=w.per_cent(interval.upper, interval.upper / 2),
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


def _left_out(result: Rate, study: Study) -> str:
    counted, entry = study.overview.counted[result.name], study.config.rates[result.name]
    causes = [(n, column, w.either(entry.unless[column])) for column, n in counted.unless.items()]
    causes.append((counted.blank, entry.column, _("blank")))
    told = [
        _("{n} whose {column} is {value}", n=f"{n:,}", column=w.name(tidy(column)), value=value)
        for n, column, value in causes
        if n
    ]
    if not told:
        return ""
    n = result.steps[-1].n
    return _(
        "This counts {n} of {packs}, leaving out {others}.",
        n=f"{n:,}",
        packs=w.packs(n + counted.blank + sum(counted.unless.values())),
        others=w.listed(told),
    )


def _prior(prior: RatePrior) -> str:
    if prior.weights is None:
        alpha, beta = w.plain(prior.alpha), w.plain(prior.beta)
        return _("The prior is Beta({alpha}, {beta}).", alpha=alpha, beta=beta)
    table = [f"{w.plain(x, 4)}: {w.plain(y, 4)}" for x, y in sorted(prior.weights.items())]
    return _(
        "The prior runs straight between these rates and weights: {table}.", table=", ".join(table)
    )


def _once_each(sentences: dict[str, str]) -> list[str]:
    """Return each different sentence once, naming its rates unless it holds of them all."""
    names = defaultdict(list)
    for name, sentence in sentences.items():
        names[sentence].append(tidy(name))
    return list(w.said_once(names, len(sentences)).values())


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
