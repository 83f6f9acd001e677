"""Did a product's label change, and what did that do to its contents and its price?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(
    figures_across={"labels": FigureSpec(("study",), lambda overview: bool(overview.families))}
)
