"""How did certainty grow as more packs were weighed?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(
    tables=("estimates", "checks"),
    product_figures={
        "posterior": FigureSpec(("analysis",)),
        "subsets": FigureSpec(("analysis",)),
        "convergence": FigureSpec(("analysis",)),
        "trace": FigureSpec(("analysis",), module="trace_figure"),
    },
    draws=("posterior",),
)
