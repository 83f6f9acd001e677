"""How did certainty grow as more packs were weighed?

The independent-packs models are fitted to the first 1, 3, 5, … packs. The tables and figures set
them beside maximum likelihood and the headline's own answer on the same packs.
"""

from chocobayes.questions.question import Question, always

QUESTION = Question(
    tables=("estimates", "checks"),
    product_figures=dict.fromkeys(["posterior", "subsets", "convergence", "trace"], always),
    draws=("posterior",),
)
