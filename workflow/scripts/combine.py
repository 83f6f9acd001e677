"""Answer the questions that span products."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import store
from chocobayes.questions.study import combine


def main(input: Named, output: Named, params: Named) -> None:
    study = combine(store.load(input.overview), [store.load(path) for path in input.analyses])
    store.save(output.across, study.answers)
