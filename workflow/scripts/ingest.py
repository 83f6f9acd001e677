"""Read the data folders, and write what each later step needs."""

from types import SimpleNamespace as Named

from chocobayes.ingest.loading import load_project
from chocobayes.pipeline import files, layout, store
from chocobayes.pipeline.plan import Plan
from chocobayes.pipeline.recipes import unchanged_meanwhile
from chocobayes.questions import figures as catalogue
from chocobayes.text import slug


def main(input: Named, output: Named, params: Named) -> None:
    with unchanged_meanwhile(params.inputs, params.folder):
        measurements, overview = load_project(params.inputs, params.folder)
    figures = {}
    for product in measurements.products:
        name = slug(product.name)
        store.save(output.packs / layout.packs(name).name, product)
        figures[name] = catalogue.product_figures(product, overview.config)
    store.save(output.measurements, (measurements.packs, measurements.skipped))
    store.save(output.overview, overview)
    plan = Plan(figures, catalogue.figures_across(overview), unknown=len(overview.unknown) > 0)
    files.write(output.plan, plan.encode())
