"""Which products are the most and the least generous?"""

from chocobayes.questions.question import FigureSpec, Question

QUESTION = Question(figures_across={"comparison": FigureSpec(("study",))})
