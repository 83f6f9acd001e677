"""Fit one product and answer the questions about it."""

from types import SimpleNamespace as Named

from chocobayes.pipeline import files, store
from chocobayes.present.netcdf import netcdf
from chocobayes.questions.analysis import analyse


def main(input: Named, output: Named, params: Named) -> None:
    analysis, posterior, answer = analyse(store.load(input.product), params.config)
    store.save(output.analysis, analysis)
    files.write(output.posterior, netcdf(posterior))
    files.write(output.answer, netcdf(answer))
