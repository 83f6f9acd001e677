"""Did a product's label change, and what did that do to its contents and its price?"""

from chocobayes.questions.question import Question

QUESTION = Question(figures_across={"labels": lambda overview: bool(overview.families)})
