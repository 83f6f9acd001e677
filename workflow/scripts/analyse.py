"""Fit one product and answer the questions about it."""

from chocobayes.answers.analysis import analyse
from chocobayes.present.netcdf import netcdf
from chocobayes.project import files, layout
from chocobayes.project.product_file import read_product


def main(slug: str) -> None:
    analysis, *posteriors = analyse(*read_product(layout.packs(slug)))
    files.save(layout.analysis(slug), analysis)
    for path, posterior in zip(layout.draws(slug), posteriors, strict=True):
        files.write(path, netcdf(posterior))
