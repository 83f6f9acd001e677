"""What the answers rest on, for a reader who wants to check them: one table, and the methods."""

from chocobayes.models import answer_prior
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.shape import STRONG_EVIDENCE
from chocobayes.questions.study import Study


def checks(a: Analysis) -> list[str]:
    """Return the product's row in the table of checks."""
    answer, others = a.answer, a.answer.level.other_priors
    shapes = {"normal": _("normal"), "skewed": _("skewed")}
    return [
        w.name(a.name),
        w.span(answer.pack_sd, a.unit),
        w.span(answer.lot_sd, a.unit) if answer.lot_sd else "",
        shapes.get(answer.shape.name, answer.shape.name),
        w.amount(answer.step, a.unit, 3),
        w.span(others["narrower"], a.unit),
        w.span(others["wider"], a.unit),
    ]


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe the model, its priors and the verdict, and whatever else these data called for."""
    topics = [(_("Model"), _model(study)), (_("Priors"), _priors(study))]
    if any(a.label for a in study.analyses):
        topics += [(_("Verdict"), _verdict()), (_("Tolerance"), _tolerance(study))]
    return topics


def _model(study: Study) -> str:
    answers = [a.answer for a in study.analyses]
    told = [
        _(
            "A pack's weight is the product's level, plus its lot's effect, plus its own noise, "
            "rounded by the scale. Estimates are posterior medians, or means for shares."
        )
    ]
    if any(answer.level.p_changed is not None for answer in answers):
        told.append(
            _(
                "The level may be steady, drift, wander, jump, or leave and come back. Kalman "
                "filters weigh those histories, and a grid integrates the spreads."
            )
        )
    else:
        told.append(_("The level is held steady, and a grid integrates the spreads."))
    if any(answer.shape.name == "skewed" for answer in answers):
        told.append(
            _(
                "Single packs follow Johnson's SU, sampled by emcee, where its Bayes factor over a "
                "normal shape is {factor} or more.",
                factor=w.plain(STRONG_EVIDENCE),
            )
        )
    if any(answer.outliers for answer in answers):
        told.append(_("Packs set apart are left out of the level, but count in the shares."))
    return w.paragraph(told)


def _priors(study: Study) -> str:
    kinds = {answer_prior.PACKED if a.label else answer_prior.LOOSE for a in study.analyses}
    told = [
        _(
            "The level's is flat. The sd's is log-Student, centred on {shares} of the weight.",
            shares=w.either([w.mass(share) for share, _scale in sorted(kinds)]),
        )
    ]
    for a in study.analyses:
        if (prior := a.answer.prior).proper:
            mean, sd = (w.amount(value, a.unit) for value in (prior.centre, prior.mean_sd))
            text = _("{name} has its own for the level: Normal({mean}, sd {sd}).")
            told.append(text.format(name=w.name(a.name), mean=mean, sd=sd))
    return w.paragraph(told)


def _verdict() -> str:
    return _(
        "The interval must clear the label under other priors too, with every pack counted and "
        "queried dates mended, and the margin must exceed the scale's error."
    )


def _tolerance(study: Study) -> str:
    rules = {
        "eu": _("The EU's table (Directive 76/211/EEC)."),
        "jp": _("Japan's Measurement Act, table 1."),
    }
    used = sorted({str(a.answer.tolerance) for a in study.analyses})
    told = dict.fromkeys(rules.get(rule, _("As typed in config.yaml.")) for rule in used)
    return w.paragraph([*told, _("Check for yourself which rule covers your goods.")])
