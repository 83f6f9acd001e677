"""What does a pack hold today, against its label, and how sure is that?"""

from chocobayes.questions.question import Question, always

QUESTION = Question(
    tables=("summary",),
    product_figures={"answer": always, "fit": always, "check": always},
    draws=("answer",),
)
