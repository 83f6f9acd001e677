"""How often does a pack carry a prize, or any other yes-or-no feature?"""

from chocobayes.questions.question import Question

QUESTION = Question(
    tables=("rates",),
    figures_across={"rates": lambda overview: bool(overview.outcomes)},
)
