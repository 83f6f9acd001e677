"""What a product's answers rest on, for a reader who wants to check them."""

import math

from chocobayes.config.units import Unit
from chocobayes.inference.diagnostics import Diagnostics
from chocobayes.inference.interval import Interval
from chocobayes.models.registry import MODELS
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.cautions import shared_tare
from chocobayes.questions.level.choice import STRONG_EVIDENCE
from chocobayes.questions.level.sensitivity import PRIOR_FACTOR
from chocobayes.questions.subsets.fits import Fit

LARGEST_FACTOR = 1000  # a Bayes factor beyond this is not known to its digits


def basis(a: Analysis) -> list[tuple[str, str]]:
    return [
        (_("Spread"), _spread(a)),
        (_("Shape"), w.paragraph([_shape(a), _range_check(a)])),
        (_("Scale"), _scale(a)),
        (_("Priors"), _priors(a)),
        (_("Do the priors matter?"), _other_priors(a)),
    ]


def article_priors(a: Analysis) -> str:
    prior = a.subsets.prior
    amounts = {name: w.amount(getattr(prior, name), a.unit, 4) for name in ("centre", "sd_max")}
    if not prior.proper:
        return _("Priors: the mean is flat, and sd ~ Uniform(0, {sd_max}).", **amounts)
    return _(
        "Priors: mean ~ Normal({centre}, sd {mean_sd}), and sd ~ Uniform(0, {sd_max}).",
        mean_sd=w.amount(prior.mean_sd, a.unit, 4),
        **amounts,
    )


def article_row(fit: Fit, a: Analysis) -> list[str]:
    exact = fit.estimates.get("exact")
    return [
        f"{fit.n:,}",
        {"normal": _("normal"), "skewed": _("skewed")}.get(fit.model, fit.model),
        w.span(fit.estimates["emcee"]["mean"], a.unit),
        w.span(exact["mean"], a.unit) if exact else "",
        f"{100 * fit.gap:.2f}" if exact else "",
        *diagnostics(fit.worst),
        _("yes") if fit.converged else _("NO"),
        w.number(fit.log_evidence, 2) if math.isfinite(fit.log_evidence) else "",
    ]


def diagnostics(values: Diagnostics) -> list[str]:
    sizes = map(w.roughly, values[:2])
    return [*sizes, f"{values.r_hat:.3f}" if math.isfinite(values.r_hat) else "?"]


def parameter_name(parameter: str) -> str:
    names = {
        "mean": _("Average"),
        "sd": _("Total sd"),
        "lot_sd": _("Sd between lots"),
        "pack_sd": _("Sd within a lot"),
        "correlation": _("Correlation of neighbouring lots"),
    }
    return names.get(parameter, parameter)


def _spread(a: Analysis) -> str:
    answer = a.answer
    told = [
        _(
            "Within a lot, packs vary with a standard deviation (sd) of {sd} "
            "({mass} credible interval {span}).",
            mass=w.mass(a.mass),
            sd=w.estimate(answer.pack_sd, a.unit),
            span=w.span(answer.pack_sd, a.unit),
        )
    ]
    if answer.lot_sd is None:
        told.append(_("One lot cannot show how lots vary."))
    else:
        told.append(_between_lots(answer.lot_sd, a.unit))
        if answer.lots_are_single_packs:
            told.append(_("No lot has two packs, so the prior mostly decides this split."))
    return w.paragraph(told)


def _between_lots(sd: Interval, unit: Unit) -> str:
    """Lots that are all alike have a probability of their own, so the sd can be exactly zero."""
    if not sd.upper:
        return _("The lots do not seem to differ.")
    if not sd.estimate:
        text = _("Lots may not differ at all; the sd between them is probably under {sd}.")
        return text.format(sd=w.rounded(sd.upper, sd.width / 2, unit))
    text = _("Between lots, the sd is {sd} ({span}).")
    return text.format(sd=w.estimate(sd, unit), span=w.span(sd, unit))


def _shape(a: Analysis) -> str:
    choice = a.answer.choice
    match choice.reason:
        case "few packs":
            fewest = min(kind.fewest_packs for kind in MODELS[1:])
            return _("Normal: under {n} packs cannot show another shape.", n=fewest)
        case "coarse scale":
            return _("Normal: there are too few different readings to show another shape.")
        case "not converged":
            return _("Normal: the sampler did not converge for the skewed model.")
        case "weak evidence":
            return _(
                "Normal (a bell curve). A skewed shape is used only where it makes the weights "
                "{factor} times as probable.",
                factor=w.plain(STRONG_EVIDENCE),
            )
    if choice.model != "skewed":  # a model that has no words of its own here
        return _(
            "The {model} model: the evidence for it over a bell curve is strong.",
            model=choice.model,
        )
    if choice.log_bayes_factor > math.log(LARGEST_FACTOR):
        factor = LARGEST_FACTOR
        text = _(
            "Skewed, with a long tail of heavy or light packs: these weights are over {factor} "
            "times as probable that way as under a bell curve."
        )
    else:
        factor = round(math.exp(choice.log_bayes_factor))
        text = _(
            "Skewed, with a long tail of heavy or light packs: these weights are about {factor} "
            "times as probable that way as under a bell curve."
        )
    return text.format(factor=w.roughly(factor))


def _range_check(a: Analysis) -> str:
    below, above = a.answer.seen_outside_range
    expected = a.answer.packs * (1 - a.mass) / 2
    if expected < 1 or a.answer.scale_hides_spread:
        return ""
    return _(
        "As a check, {below} of the packs fell below the next pack's range and {above} above it, "
        "where about {expected} on each side would be usual.",
        below=f"{below:,}",
        above=f"{above:,}",
        expected=f"{expected:,.0f}",
    )


def _scale(a: Analysis) -> str:
    step = _("It reads in steps of {step}.", step=w.amount(a.answer.step, a.unit, 3))
    return w.paragraph([step, shared_tare(a)])


def _priors(a: Analysis) -> str:
    prior = a.answer.prior
    if prior.mean is None:
        mean = _("The average's prior is flat, so the label does not pull it.")
    else:
        mean = _(
            "The average's prior is this product's own: Normal({mean}, sd {sd}).",
            mean=w.amount(prior.mean, a.unit),
            sd=w.amount(prior.mean_sd, a.unit),
        )
    spread = _(
        "For the spread, ln(sd ÷ {typical}) ÷ {scale} follows Student's t with {freedom} degrees "
        "of freedom, up to an sd of {most}.",
        typical=w.amount(prior.typical_sd, a.unit, 3),
        scale=w.plain(prior.log_scale, 3),
        freedom=w.plain(prior.freedom),
        most=w.amount(prior.sd_max, a.unit, 3),
    )
    return w.paragraph([mean, spread])


def _other_priors(a: Analysis) -> str:
    others = a.answer.under_other_priors
    return w.paragraph(
        [
            _("Yes, the answer moves.") if a.answer.moves_with_prior else _("Hardly."),
            _(
                "With priors {factor} times narrower the average's interval is {narrower}, "
                "and with wider ones {wider}.",
                factor=w.plain(PRIOR_FACTOR),
                narrower=w.span(others["narrower"], a.unit),
                wider=w.span(others["wider"], a.unit),
            ),
        ]
    )
