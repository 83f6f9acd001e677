"""Which products are the most and the least generous?"""

from chocobayes.questions.question import Question, always

QUESTION = Question(figures_across={"comparison": always})
