"""A product's answers in plain sentences."""

import math

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.answer import Shortfall
from chocobayes.answers.choice import STRONG_EVIDENCE
from chocobayes.answers.rates import Rate
from chocobayes.answers.sensitivity import PRIOR_FACTOR
from chocobayes.models.skewed import Skewed
from chocobayes.present import wording as w

MOST_EVENTS = 5  # changes or batches that are told in words


def headline(a: Analysis) -> str:
    answer, since = a.answer, a.answer.history.since
    source = w.count(answer.packs) + (f" since it changed at {_pack(a, since)}" if since else "")
    text = (
        f"holds {w.estimate(answer.mean)} on average "
        f"({w.mass(a.mass)} credible interval {w.span(answer.mean)}, from {source})"
    )
    if a.label and answer.chance_mean_below_label is not None:
        below, label = answer.chance_mean_below_label, f"its {w.plain(a.label)} g label"
        if abs(below - 0.5) > a.mass / 2:
            gap = w.number(abs(answer.mean.estimate - a.label), w.places(answer.mean.width))
            text += f", about {gap} g {'under' if below > 0.5 else 'over'} {label}"
        else:
            text += f", which cannot yet be told apart from {label}"
    else:
        text += "; it has no label weight to compare with"
    return text + "."


def cautions(a: Analysis) -> list[str]:
    answer, found = a.answer, []
    if not answer.converged:
        found.append("The sampler did not converge, so do not rely on these answers.")
    if answer.scale_hides_spread:
        found.append(
            f"The scale (steps of {answer.step:.3g} g) is too coarse to show the packs' spread."
        )
    elif answer.leans_on_prior:
        found.append("There are too few packs for the data to outweigh the prior.")
    if not answer.check.passes(answer.choice.model) and not answer.scale_hides_spread:
        found.append("The model fits these packs poorly; for single packs, trust the counts seen.")
    return found


def answers(a: Analysis) -> list[tuple[str, str]]:
    """Questions with their answers."""
    answer, mass = a.answer, w.mass(a.mass)
    rows = [
        (
            "Mean weight",
            f"{w.estimate(answer.mean)} ({mass} credible interval {w.span(answer.mean)}).",
        )
    ]
    if a.margins and answer.chance_mean_below_label is not None:
        grams, per_cent = a.margins
        margin = (
            f"{w.estimate(grams, sign='+')} ({w.span(grams, sign='+')}), or "
            f"{w.estimate(per_cent, w.PER_CENT, '+')} ({w.span(per_cent, w.PER_CENT, '+')}). "
            f"The probability "
            f"that the mean is below the label is {w.chance(answer.chance_mean_below_label)}."
        )
        rows.append(("Margin over the label", margin))
    next_pack = (
        f"Between {w.span(answer.next_pack).replace(' to ', ' and ')}, with {mass} probability. "
        "This is about one pack, not the mean: more weighing will not shrink it to nothing."
    )
    rows.append(("The next pack", next_pack))
    if answer.under_label:
        rows.append(("Packs under the label", _shortfall(answer.under_label, a)))
    if limit := answer.under_limit:
        rows.append(
            (f"Packs under the tolerance limit, {w.plain(limit.weight)} g", _shortfall(limit, a))
        )
    return [
        *rows,
        ("More packs to weigh", _more_packs(a)),
        ("Did it change?", _history(a)),
        ("Do the priors matter?", _priors(a)),
        ("Which model answers", _model(a)),
    ]


def rate(result: Rate, mass: float) -> str:
    last = result.steps[-1]
    estimate, interval = w.rate(last.interval)
    text = (
        f"{last.hits:,} of {w.count(last.n)}, so a rate of about {estimate} "
        f"({w.mass(mass)} credible interval {interval})."
    )
    for k, needed in result.packs_to_buy.items():
        even, likely = (w.count(n) if n else "more packs than exist" for n in needed)
        text += f" For {w.count(k, 'hit')}, buy {even} for an even chance, or {likely} for 90%."
    return text


def _pack(a: Analysis, index: int) -> str:
    return f"pack {index + 1:,}"


def _shortfall(shortfall: Shortfall, a: Analysis) -> str:
    share, interval = w.chance(shortfall.share.estimate), w.chance_span(shortfall.share)
    return (
        f"Estimated share: {share} ({w.mass(a.mass)} credible interval: {interval}). "
        f"Seen: {shortfall.observed:,} of {a.answer.packs:,}."
    )


def _more_packs(a: Analysis) -> str:
    needed, goal = a.answer.packs_needed, f"the mean to ±{a.answer.precision:.3g} g"
    if needed is None:
        first = (
            "Use a finer scale"
            if a.answer.scale_hides_spread and a.n > 2
            else "Weigh at least three"
        )
        return f"{first}; only then can the number needed to pin {goal} be told."
    return (
        f"About {w.roughly(needed)} more would pin {goal}."
        if needed
        else f"None: these pin {goal}."
    )


def _history(a: Analysis) -> str:
    return a.answer.history.verdict


def _priors(a: Analysis) -> str:
    others = a.answer.under_other_priors
    verdict = "Yes, the answer moves" if a.answer.moves_with_prior else "The answer barely moves"
    return (
        f"{verdict}: with priors {PRIOR_FACTOR:g} times narrower the mean's interval is "
        f"{w.span(others['narrower'])}, and with wider ones {w.span(others['wider'])}."
    )


def _model(a: Analysis) -> str:
    answer, choice = a.answer, a.answer.choice
    factor = math.exp(min(choice.log_bayes_factor, 20))
    times = "over 1,000" if factor > 1000 else f"about {factor:,.0f}"
    text = {
        "few packs": f"The normal model: under {Skewed.fewest_packs} packs cannot show another "
        "shape.",
        "coarse scale": "The normal model: too few different readings for another shape.",
        "not converged": "The normal model: the sampler did not converge for the skewed one.",
        "weak evidence": "The normal model: these packs give no strong evidence of skew or heavy "
        f"tails (the Bayes factor for the skewed model is under {STRONG_EVIDENCE:g}).",
        "strong evidence": "The skewed model, which allows a long tail of heavy or light packs: "
        f"these weights are {times} times as probable under it as under the normal.",
    }[choice.reason]
    below, above = answer.seen_outside_range
    expected = answer.packs * (1 - a.mass) / 2
    if expected >= 1 and not answer.scale_hides_spread:
        text += (
            f" As a check, {below:,} of the packs fell below the next pack's range and {above:,} "
            f"above it, where about {expected:,.0f} on each side were to be expected."
        )
    return text
