"""Estimate each of the config's rates."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import store
from chocobayes.stages import estimate_rates


def main(input: Named, output: Named, params: Named) -> None:
    store.save(output.rates, estimate_rates(store.load(input.overview)))
