"""Did a product's label change, and what did that do to its contents?"""

from chocobayes.questions.question import Question

QUESTION = Question()
