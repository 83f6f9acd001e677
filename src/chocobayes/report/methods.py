"""The methods, with every prior's numbers taken from the code that uses them."""

from chocobayes.inference.ensembles import ENSEMBLES
from chocobayes.models import answer_prior, lot_sums, skewed
from chocobayes.models.prior import REFERENCE_LABEL
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.groups import text as groups
from chocobayes.questions.identify import fit as identify
from chocobayes.questions.labels import fit as label_cuts
from chocobayes.questions.level.choice import STRONG_EVIDENCE
from chocobayes.questions.level.history import candidates, slips
from chocobayes.questions.lots import text as lots
from chocobayes.questions.packer import text as packer
from chocobayes.questions.pieces import text as pieces
from chocobayes.questions.rates import text as rates
from chocobayes.questions.study import Study


def topics(study: Study, versions: dict[str, str]) -> list[tuple[str, str]]:
    """Those that bear on this report, each with its text."""
    config = study.overview.config
    rows = [
        (_("Model"), _model()),
        (_("Priors on the mean and the spread"), _spread_priors()),
        (_("Priors on lots"), _lot_priors()),
        (_("Priors on changes"), _change_priors() if config.find_changes else ""),
        (_("Priors on the shape"), _shape_priors()),
        (_("Slips"), _slips()),
        (_("Priors in the article's analysis"), _article_priors(study)),
        (_("Priors on rates"), w.paragraph(map(rates.prior, study.rates))),
        (_("Priors on unknown packs"), _stranger_prior() if study.identify else ""),
        (_("For the packer"), packer.method(study)),
        (_("Unusual lots"), lots.method(study)),
        (_("Groups"), groups.method(study)),
        (_("Pieces"), pieces.method(study)),
        (_("Sampling"), _sampling(study)),
        (_("Check against the exact solution"), _exact_check(study)),
        (_("Tolerance"), _tolerance(study)),
        (_("Seed"), str(config.seed)),
        (_("Versions"), ", ".join(map(" ".join, versions.items()))),
    ]
    return [(topic, text) for topic, text in rows if text]


def _model() -> str:
    return _(
        "A pack's weight is today's level, plus its lot's effect, plus its own noise. The answers "
        "average over whether and where the level changed, and allow for the scale's rounding but "
        "not for its bias. An estimate is the posterior median or, for a share or a rate, the "
        "mean. Intervals are equal-tailed."
    )


def _spread_priors() -> str:
    (packed, packed_scale), (loose, loose_scale) = answer_prior.PACKED, answer_prior.LOOSE
    return _(
        "The mean's prior is flat, unless the config gives a product its own. With m the median "
        "pack, ln(sd ÷ ({packed} of m)) ÷ {packed_scale} follows Student's t with {freedom} "
        "degrees of freedom. With no label, {loose} and {loose_scale} take their place. Each "
        "product's numbers are under its checks.",
        packed=w.mass(packed),
        packed_scale=w.plain(packed_scale),
        loose=w.mass(loose),
        loose_scale=w.plain(loose_scale),
        freedom=answer_prior.AnswerPrior.freedom,
    )


def _lot_priors() -> str:
    differing = [pattern for pattern in lot_sums.PATTERNS if pattern.lots_differ]
    return _(
        "Lots do not differ at all with probability {alike}. Otherwise their share of the variance "
        "is uniform, and neighbouring lots have a correlation of {correlations}, with probability "
        "{chances} in turn.",
        alike=w.plain(1 - sum(pattern.prior for pattern in differing), 3),
        correlations=w.either([w.plain(pattern.correlation) for pattern in differing]),
        chances=w.listed(w.plain(pattern.prior) for pattern in differing),
    )


def _change_priors() -> str:
    return _(
        "A lasting change has prior odds of {odds} at each lot, and {most} in all at most. Its "
        "size is normal about zero, with an sd of {sizes} times the total sd. A batch that comes "
        "and goes has odds of {batch_odds} and {batch_most}, and a size of {batch_sizes}. A label "
        "a little under another replaced it with prior probability {cut}, and one a little over "
        "with {rise}.",
        odds=w.plain(candidates.CHANGE_ODDS),
        most=w.plain(candidates.MOST_CHANGE_ODDS),
        sizes=w.either(map(w.plain, candidates.CHANGE_SIZES)),
        batch_odds=w.plain(candidates.BATCH_ODDS),
        batch_most=w.plain(candidates.MOST_BATCH_ODDS),
        batch_sizes=w.either(map(w.plain, candidates.BATCH_SIZES)),
        cut=w.plain(label_cuts.PRIOR_CUT),
        rise=w.plain(label_cuts.PRIOR_RAISE),
    )


def _shape_priors() -> str:
    return _(
        "Single packs are normal or, where its Bayes factor is {factor} or more, follow Johnson's "
        "SU, with (1 + skew ÷ {most}) ÷ 2 ~ Beta({skew}, {skew}) and "
        "tail² ÷ ({most}² − skew²) ~ Beta(1, {tail}).",
        factor=w.plain(STRONG_EVIDENCE),
        most=w.plain(skewed.MOST_T),
        skew=w.plain(skewed.SKEW_BETA),
        tail=w.plain(skewed.TAIL_BETA),
    )


def _slips() -> str:
    return _(
        "A rare pack that lies at least {share} and {sds} sds from the packs around it is set "
        "apart from the estimates. It stays in the counts seen.",
        share=w.mass(slips.LEAST_SHARE),
        sds=w.plain(slips.FEWEST_SDS),
    )


def _article_priors(study: Study) -> str:
    priors = study.overview.config.priors
    return _(
        "For a {label} label, mean ~ Normal({label}, sd {mean_sd}) and sd ~ Uniform(0, {sd_max}), "
        "scaled in proportion for other labels. A product's own prior is taken as typed.",
        label=w.amount(REFERENCE_LABEL),
        mean_sd=w.amount(priors.mean_sd),
        sd_max=w.amount(priors.sd_max),
    )


def _stranger_prior() -> str:
    return _(
        "A pack is of none of the products with prior probability {chance}, and then lies anywhere "
        "within a factor of {factor}.",
        chance=w.plain(identify.STRANGER_PRIOR),
        factor=w.plain(identify.STRANGER_SPAN),
    )


def _sampling(study: Study) -> str:
    sampler = study.overview.config.sampler
    converged = [a.answer.converged for a in study.analyses]
    converged += [fit.converged for a in study.analyses for fit in a.subsets.fits]
    how = _(
        "emcee runs {ensembles} independent ensembles until the bulk and tail ESS reach {ess} "
        "({ess_skewed} for the skewed model) and R-hat is at most {r_hat}. These are ArviZ's "
        "diagnostics.",
        ensembles=ENSEMBLES,
        ess=w.plain(sampler.ess),
        ess_skewed=w.plain(sampler.ess_skewed),
        r_hat=sampler.r_hat,
    )
    if all(converged):
        outcome = _("All {total} fits converged.")
    else:
        outcome = _("{missed} of {total} fits did not converge.")
    counts = {"missed": converged.count(False), "total": w.plain(len(converged))}
    return w.paragraph([how, outcome.format(**counts)])


def _exact_check(study: Study) -> str:
    fits = [fit for a in study.analyses for fit in a.subsets.normal_fits]
    return _(
        "In the article's analysis, {agreeing} of {total} normal fits agree with it: the "
        "probability beyond each end of emcee's intervals is what it should be, to within sampling "
        "noise. The largest gap is {gap} percentage points.",
        agreeing=w.plain(sum(fit.agrees for fit in fits)),
        total=w.plain(len(fits)),
        gap=f"{100 * max(fit.gap for fit in fits):.2f}",
    )


def _tolerance(study: Study) -> str:
    tolerance = study.overview.config.tolerance
    if tolerance == "eu":
        rule = _("The EU's table (Directive 76/211/EEC).")
    elif tolerance == "jp":
        rule = _("Japan's Measurement Act, table 1.")
    else:
        bases = sorted({a.unit.base for a in study.analyses})
        amounts = [f"{w.plain(float(tolerance))} {base}" for base in bases]
        rule = _("{amount} under the label.", amount=w.either(amounts))
    return w.paragraph([rule, _("Check for yourself which rule covers your goods.")])
