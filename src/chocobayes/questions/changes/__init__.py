"""Has the product changed over time?"""

from chocobayes.questions.question import Question, always

QUESTION = Question(tables=("changes",), product_figures={"timeline": always})
