"""Fit one product and answer the questions about it."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.questions.analysis import analyse


def main(input: Named, output: Named, params: Named) -> None:
    analysis = analyse(store.load(input.product), params.config)
    store.save(output.analysis, analysis)
    for path in output.draws:
        files.write(path, analysis.draws[path.stem]())
