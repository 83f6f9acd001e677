"""Has the product changed over time?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(
    tables=("changes",), product_figures={"timeline": FigureSpec(("analysis", "product"))}
)
