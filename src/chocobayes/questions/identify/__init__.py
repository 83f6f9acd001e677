"""Which product is an unknown pack?"""

from chocobayes.questions.question import Question

QUESTION = Question(tables=("identified",))
