"""How often does a pack carry a prize, or any other yes-or-no feature?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(
    tables=("rates",),
    figures_across={
        "rates": FigureSpec(("rates", "config"), lambda overview: bool(overview.outcomes))
    },
)
