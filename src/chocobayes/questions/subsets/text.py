"""How certainty grew, and how the independent-packs models were fitted and checked, in words."""

from chocobayes.models.prior import REFERENCE_LABEL
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

FEWEST_TO_QUOTE = 3  # packs; an interval from fewer is mostly the prior's


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe the independent-packs model and its sampler."""
    priors = study.config.priors
    text = _(
        "This simpler model, from an article by Yoichi Tokita (chocolate-ball.hatenablog.com), "
        "takes packs as independent and normal. For a {label} label, mean ~ Normal({label}, sd "
        "{mean_sd}) and sd ~ Uniform(0, {sd_max}); other labels scale these. emcee samples it, "
        "and its estimates are posterior means.",
        label=w.amount(REFERENCE_LABEL),
        mean_sd=w.amount(priors.mean_sd),
        sd_max=w.amount(priors.sd_max),
    )
    return [(_("Independent-packs model"), text)]


def growth(analysis: Analysis) -> str:
    """Compare the interval after the first few packs with the headline's."""
    spans = {
        n: w.span(interval, analysis.unit, clear_of=analysis.label or 0)
        for n, interval in analysis.answer.growth.items()
    }
    earlier = [n for n in spans if n < analysis.n]
    if not earlier:
        return _("The headline's interval will narrow as you add packs.")
    first = next((n for n in earlier if n >= FEWEST_TO_QUOTE), earlier[-1])
    then_and_now = _(
        "After {few} the average's interval was {first}; after {all} it is the headline's {last}.",
        few=w.packs(first),
        first=spans[first],
        all=w.packs(analysis.n),
        last=spans[analysis.n],
    )
    if not (changes := analysis.answer.movement.changes):
        return then_and_now
    is_sure = any(change.is_sure for change in changes)
    moved = (
        _("The level itself moved meanwhile.") if is_sure else _("The level may have moved, too.")
    )
    return w.paragraph([then_and_now, moved])


def convergence(study: Study) -> str:
    """Say whether every fit converged, and if not, name the products and what to do."""
    fits = [(a.name, fit) for a in study.analyses for fit in a.subsets.fits]
    if missed := [name for name, fit in fits if not fit.converged]:
        return _(
            "The sampler did not converge in {missed} of {total} fits, for {names}. Raise "
            "sampler.max_steps.",
            missed=w.plain(len(missed)),
            total=w.plain(len(fits)),
            names=w.listed(dict.fromkeys(missed)),
        )
    return _("The sampler converged in every fit, and agrees with the exact solution.")
