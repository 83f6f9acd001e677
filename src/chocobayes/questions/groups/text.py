"""What the report and the console say of groups, and where."""

from chocobayes.present import wording as w
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.comparison import Group
from chocobayes.questions.groups.sentences import differences, verdict
from chocobayes.questions.groups.subject import Subject, of_product, of_rates, of_study
from chocobayes.questions.question import Finding, Urgency
from chocobayes.questions.study import Study

MOST_ROWS = 30  # of a table


def findings(study: Study) -> list[Finding]:
    """Name each group that differs, with its product or rate. A doubtful one keeps its doubt."""
    found = []
    for subject in [s for a in study.current for s in of_product(a)] + of_rates(study.rates):
        comparison, told, urgency = subject.comparison, differences(subject), Urgency.DIFFERS
        differing = [group for group in comparison.groups if group.differs]
        if told and not comparison.latest and any(group.doubt for group in differing):
            told = [verdict(subject)]
            urgency = urgency if any(g.stands_out for g in differing) else Urgency.NOTABLE
        product = None if comparison.kind == "rate" else subject.name
        found += [Finding(text, urgency, "groups", product) for text in told]
    return found


def remarks(a: Analysis) -> list[str]:
    """Tell the weights always, since that is what was asked, and counts only where they differ."""
    return [verdict(subject) for subject in shown(a)]


def console_lines(study: Study) -> list[str]:
    """Tell the rates' comparisons that gave no finding, and the columns that gave none at all."""
    alike = [subject for subject in of_rates(study.rates) if not differences(subject)]
    lines = [w.about(subject.name, verdict(subject)) for subject in alike]
    return [*lines, *filter(None, [not_compared(study)])]


def methods(study: Study) -> list[tuple[str, str]]:
    """Describe the comparison, if there is one, and how to read its tables."""
    if not of_study(study):
        return []
    text = _(
        "A pack is the level, plus effects of its group and its lot. Each group is drawn towards "
        "the others as far as chance could explain its gap. Groups are given at today's level, and "
        "periods at their own. An odd group is left out of “the rest”, and a further one must "
        "then be surer to stand out. "
        "Brackets hold {mass} credible intervals.",
        mass=w.mass(study.config.credible_mass),
    )
    return [(_("Groups"), text)]


def shown(a: Analysis) -> list[Subject]:
    """Return the comparisons that a product's section shows."""
    return [s for s in of_product(a) if s.comparison.kind == "weight" or differences(s)]


def not_compared(study: Study) -> str:
    """Name the columns of `compare_by` by which nothing could be compared."""
    compared = {subject.comparison.column for subject in of_study(study)}
    if not (others := [column for column in study.config.compare_by if column not in compared]):
        return ""
    return _(
        "Not compared by {columns}: no product's packs fall into two groups.",
        columns=w.listed(others),
    )


def rows(subject: Subject) -> list[Group]:
    """Choose a table's groups: the latest periods, or else those furthest from the rest."""
    groups = subject.comparison.groups
    if subject.comparison.latest:
        return groups[-MOST_ROWS:]
    furthest = sorted(groups, key=lambda group: -abs(group.difference.estimate))[:MOST_ROWS]
    return [group for group in groups if group in furthest]


def left_out(subject: Subject) -> str:
    """Say which packs and groups a table leaves out."""
    comparison = subject.comparison
    blanks = ngettext(
        "{n} pack is left out, as its {column} is blank.",
        "{n} packs are left out, as their {column} is blank.",
        comparison.blanks,
        column=w.name(comparison.column),
    )
    more = _("groups.csv has all {n} groups.", n=len(comparison.groups))
    is_cut = len(comparison.groups) > MOST_ROWS
    return w.paragraph([blanks if comparison.blanks else "", more if is_cut else ""])
