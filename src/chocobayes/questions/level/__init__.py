"""What does a pack hold today, against its label, and how sure is that?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(
    tables=("summary",),
    product_figures={
        "answer": FigureSpec(("analysis", "product"), module="answer_figure"),
        "fit": FigureSpec(("analysis", "product")),
        "check": FigureSpec(("analysis",)),
    },
    draws=("answer",),
)
