"""Give each unknown pack's probability of being each product."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import store
from chocobayes.stages import identify_unknown


def main(input: Named, output: Named, params: Named) -> None:
    analyses = [store.load(path) for path in input.analyses]
    store.save(output.identification, identify_unknown(analyses, store.load(input.overview)))
